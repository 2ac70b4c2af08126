package dev.yonder.bench.calls.peers;

import static dev.yonder.bench.calls.peers.GrpcService.number;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.yonder.bench.proto.CallsGrpc;
import dev.yonder.bench.proto.Messages.Int;
import dev.yonder.bench.proto.Messages.Terms;
import io.grpc.Channel;
import io.grpc.stub.StreamObserver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** The client of {@code calls.proto}. Asynchronous calls and callbacks each use one long-lived stream. */
final class GrpcClient implements Client {
    private final CallsGrpc.CallsBlockingStub unary;
    private final Supplier<StreamObserver<Terms>> sums;
    private final Supplier<StreamObserver<Int>> callbacks;
    private final Queue<CompletableFuture<Integer>> pendingSums = new ConcurrentLinkedQueue<>();
    private final BlockingQueue<Integer> callbackResults = new LinkedBlockingQueue<>();
    private boolean calledBack;

    GrpcClient(Channel channel) {
        unary = CallsGrpc.newBlockingStub(channel);
        sums = Suppliers.memoize(() -> CallsGrpc.newStub(channel)
                .addMany(new GrpcListener<>(sum -> pendingSums.remove().complete(sum.getValue()))))::get;
        callbacks = Suppliers.memoize(
                () -> CallsGrpc.newStub(channel).callBack(new GrpcListener<>(this::onCallbackStream)))::get;
    }

    @Override
    public int add(int a, int b) {
        return unary.add(terms(a, b)).getValue();
    }

    @Override
    public synchronized CompletableFuture<Integer> addAsync(int a, int b) {
        CompletableFuture<Integer> sum = new CompletableFuture<>();
        pendingSums.add(sum);
        sums.get().onNext(terms(a, b));
        return sum;
    }

    @Override
    public int callBack(int value) throws InterruptedException {
        sendOnCallbackStream(value);
        return callbackResults.take();
    }

    @Override
    public int newObject(int value) {
        return unary.cellValue(unary.newCell(number(value))).getValue();
    }

    /** Returns a view: a gRPC program would use the messages themselves. */
    @Override
    public List<Item> items() {
        return Lists.transform(
                unary.getItems(Int.getDefaultInstance()).getItemsList(),
                item -> new Item(item.getId(), item.getName(), item.getX(), item.getY()));
    }

    @Override
    public ByteBuffer bytes(int length) {
        return unary.getBytes(number(length)).getData().asReadOnlyByteBuffer();
    }

    @Override
    public float[] floats(int length) {
        ByteBuffer bytes = unary.getFloats(number(length)).getData().asReadOnlyByteBuffer();
        float[] floats = new float[bytes.remaining() / Float.BYTES];
        bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(floats);
        return floats;
    }

    /** Runs the callback on the event loop, which saves two hand-offs. */
    private void onCallbackStream(Int message) {
        calledBack = !calledBack;
        if (calledBack) {
            sendOnCallbackStream(2 * message.getValue());
        } else {
            callbackResults.add(message.getValue());
        }
    }

    private synchronized void sendOnCallbackStream(int value) {
        callbacks.get().onNext(number(value));
    }

    private static Terms terms(int a, int b) {
        return Terms.newBuilder().setA(a).setB(b).build();
    }
}
