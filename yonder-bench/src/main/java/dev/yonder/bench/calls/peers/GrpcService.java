package dev.yonder.bench.calls.peers;

import com.google.protobuf.UnsafeByteOperations;
import dev.yonder.bench.proto.CallsGrpc;
import dev.yonder.bench.proto.Messages;
import dev.yonder.bench.proto.Messages.Blob;
import dev.yonder.bench.proto.Messages.Int;
import dev.yonder.bench.proto.Messages.Items;
import dev.yonder.bench.proto.Messages.Terms;
import io.grpc.stub.StreamObserver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** The server of {@code calls.proto}. It runs on one event loop, and so needs no locks. */
final class GrpcService extends CallsGrpc.CallsImplBase {
    private final Map<Integer, Integer> cells = new HashMap<>();
    private final Items items = Items.newBuilder()
            .addAllItems(Payloads.ITEMS.stream().map(GrpcService::message).toList())
            .build();
    private int nextCell;

    static Int number(int value) {
        return Int.newBuilder().setValue(value).build();
    }

    @Override
    public void add(Terms terms, StreamObserver<Int> replies) {
        answer(replies, number(terms.getA() + terms.getB()));
    }

    @Override
    public StreamObserver<Terms> addMany(StreamObserver<Int> replies) {
        return new GrpcListener<>(terms -> replies.onNext(number(terms.getA() + terms.getB())));
    }

    @Override
    public StreamObserver<Int> callBack(StreamObserver<Int> replies) {
        AtomicInteger received = new AtomicInteger();
        return new GrpcListener<>(message -> {
            boolean isCall = received.getAndIncrement() % 2 == 0;
            replies.onNext(isCall ? message : number(message.getValue() + 1));
        });
    }

    @Override
    public void newCell(Int value, StreamObserver<Int> replies) {
        cells.put(++nextCell, value.getValue());
        answer(replies, number(nextCell));
    }

    @Override
    public void cellValue(Int id, StreamObserver<Int> replies) {
        answer(replies, number(Objects.requireNonNull(cells.remove(id.getValue()))));
    }

    @Override
    public void getItems(Int unused, StreamObserver<Items> replies) {
        answer(replies, items);
    }

    @Override
    public void getBytes(Int length, StreamObserver<Blob> replies) {
        answer(replies, blob(ByteBuffer.wrap(Payloads.bytes(length.getValue()))));
    }

    @Override
    public void getFloats(Int length, StreamObserver<Blob> replies) {
        ByteBuffer bytes = ByteBuffer.allocate(length.getValue() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(Payloads.floats(length.getValue()));
        answer(replies, blob(bytes));
    }

    private static Blob blob(ByteBuffer bytes) {
        return Blob.newBuilder().setData(UnsafeByteOperations.unsafeWrap(bytes)).build();
    }

    private static Messages.Item message(Item item) {
        return Messages.Item.newBuilder()
                .setId(item.id())
                .setName(item.name())
                .setX(item.x())
                .setY(item.y())
                .build();
    }

    private static <T> void answer(StreamObserver<T> replies, T reply) {
        replies.onNext(reply);
        replies.onCompleted();
    }
}
