package dev.yonder.objects;

import dev.yonder.link.AsyncCall;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Watch;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A future that completes when the peer's does: the result of an asynchronous call, or one inside a value. */
final class RemoteFuture extends CompletableFuture<@Nullable Object> {
    private static final JavaType BOOLEAN = JavaType.of(Boolean.class);

    /** The peer's future, if it was sent as a value. */
    final @Nullable Import original;

    private final JavaType resultType;
    /** Set before the future is handed out. */
    private @Nullable AsyncCall call;

    private volatile @Nullable Watch watch;

    RemoteFuture(@Nullable Import original, JavaType resultType) {
        this.original = original;
        this.resultType = resultType;
    }

    /** Returns the one future that follows {@code original}. */
    static Object following(Import original, JavaType resultType, boolean dynamic) {
        RemoteFuture fresh = new RemoteFuture(original, resultType);
        Object kept = original.keep(RemoteFuture.class, fresh);
        if (kept == fresh) {
            new RemoteCall(original, "a future")
                    .dynamic(dynamic)
                    .withoutDeadline()
                    .start(Requests.AWAIT, resultType, fresh);
        }
        return kept;
    }

    void awaits(AsyncCall sent) {
        call = sent;
    }

    /** Sends its call under a watch, which ends before this future's dependents run. */
    RemoteFuture watchedBy(Supplier<Watch> interceptors, Runnable send) {
        Watch begun;
        try {
            begun = interceptors.get();
        } catch (RuntimeException refusal) {
            arriveExceptionally(refusal);
            return this;
        }
        watch = begun;
        try {
            send.run();
        } catch (RuntimeException | Error e) {
            begun.end(e);
            throw e;
        } finally {
            begun.leave();
        }
        return this;
    }

    void arrive(@Nullable Object value) {
        endWatch(null);
        super.complete(value);
    }

    void arriveExceptionally(Throwable failure) {
        endWatch(failure);
        super.completeExceptionally(failure);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        stopWaiting();
        return super.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean complete(@Nullable Object value) {
        return finish(Requests.COMPLETE, value, resultType, () -> super.complete(value));
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return finish(Requests.FAIL, failure, JavaType.of(Throwable.class), () -> super.completeExceptionally(failure));
    }

    @Override
    public @Nullable Object join() {
        hurry();
        return super.join();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
        hurry();
        return super.get();
    }

    @Override
    public @Nullable Object get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        hurry();
        return super.get(timeout, unit);
    }

    /** A future that was sent as a value may have been handed over to be completed, so its original decides. */
    private boolean finish(String operation, @Nullable Object outcome, JavaType type, BooleanSupplier here) {
        if (original == null || isDone()) {
            stopWaiting();
            return here.getAsBoolean();
        }
        Object won = new RemoteCall(original, "CompletableFuture.complete")
                .argument(outcome, type)
                .call(operation, BOOLEAN);
        // Null: the owner only lets it be watched, and this end's copy is its own affair.
        if (!Boolean.FALSE.equals(won)) {
            return here.getAsBoolean() || won != null;
        }
        return false;
    }

    private void stopWaiting() {
        AsyncCall sent = call;
        if (sent != null) {
            sent.cancel();
        }
        if (watch != null) {
            endWatch(new CancellationException("the caller stopped waiting"));
        }
    }

    private void endWatch(@Nullable Throwable failure) {
        Watch begun = watch;
        if (begun != null) {
            begun.end(failure);
        }
    }

    private void hurry() {
        AsyncCall sent = call;
        if (sent != null && !isDone()) {
            sent.expectWait();
        }
    }
}
