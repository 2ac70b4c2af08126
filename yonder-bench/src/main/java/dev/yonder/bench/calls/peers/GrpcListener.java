package dev.yonder.bench.calls.peers;

import io.grpc.stub.StreamObserver;
import java.util.function.Consumer;

/** Receives a stream that lasts as long as its process. If it breaks, the harness finds the client hung. */
record GrpcListener<T>(Consumer<T> receiver) implements StreamObserver<T> {
    @Override
    public void onNext(T message) {
        receiver.accept(message);
    }

    @Override
    public void onError(Throwable failure) {}

    @Override
    public void onCompleted() {}
}
