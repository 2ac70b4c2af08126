package dev.yonder.objects;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.calls.AsyncCall;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Watch;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A future that completes when the peer's does: the result of an asynchronous call, or one inside a value. */
final class RemoteFuture extends CompletableFuture<@Nullable Object> {
    private static final JavaType BOOLEAN = JavaType.of(Boolean.class);

    private static final JavaType THROWABLE = JavaType.of(Throwable.class);
    private static final String LABEL = "CompletableFuture.complete";

    /** The peer's future, if it was sent as a value. */
    final @Nullable Import original;

    private final JavaType resultType;
    /** Set before the future is handed out. */
    private @Nullable AsyncCall call;

    /** The object that the call went to. Set with it. */
    private @Nullable Import callee;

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

    void awaits(AsyncCall sent, @Nullable Import target) {
        call = sent;
        callee = target;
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
        Objects.requireNonNull(failure);
        return finish(Requests.FAIL, failure, THROWABLE, () -> super.completeExceptionally(failure));
    }

    @Override
    public CompletableFuture<@Nullable Object> completeAsync(Supplier<?> supplier, Executor executor) {
        Objects.requireNonNull(supplier);
        executor.execute(() -> {
            try {
                if (!isDone()) {
                    complete(supplier.get());
                }
            } catch (Throwable failure) {
                completeExceptionally(
                        failure instanceof CompletionException ? failure : new CompletionException(failure));
            }
        });
        return this;
    }

    @Override
    public void obtrudeValue(@Nullable Object value) {
        obtrude(Requests.OBTRUDE, value, resultType);
        super.obtrudeValue(value);
    }

    @Override
    public void obtrudeException(Throwable failure) {
        obtrude(Requests.OBTRUDE_FAILURE, Objects.requireNonNull(failure), THROWABLE);
        super.obtrudeException(failure);
    }

    @Override
    public CompletableFuture<@Nullable Object> orTimeout(long timeout, TimeUnit unit) {
        return onTimeout(timeout, unit, () -> {
            TimeoutException failure = new TimeoutException();
            timeOut(Requests.FAIL, failure, THROWABLE, () -> super.completeExceptionally(failure));
        });
    }

    @Override
    public CompletableFuture<@Nullable Object> completeOnTimeout(@Nullable Object value, long timeout, TimeUnit unit) {
        return onTimeout(
                timeout, unit, () -> timeOut(Requests.COMPLETE, value, resultType, () -> super.complete(value)));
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

    private boolean finish(String operation, @Nullable Object outcome, JavaType type, BooleanSupplier here) {
        if (isDone()) {
            return false;
        }
        if (original == null) {
            // The method may not even have started, so this does not wait: it is how callers set their own time limits.
            if (callee != null && call != null) {
                RemoteFuture answer = send(callee, operation, outcome, type, call.id());
                var unused = answer.whenComplete((won, failure) -> stopWaiting());
                new Completion(answer, callee).becomeLatest(callee);
            }
            endWatch(outcome instanceof Throwable failure && operation.equals(Requests.FAIL) ? failure : null);
            return here.getAsBoolean();
        }
        // It may have been handed over to be completed, so the original decides who was first.
        Object won = new RemoteCall(original, LABEL).argument(outcome, type).call(operation, BOOLEAN);
        // Null: the owner only lets it be watched, and this end's copy is its own affair.
        return !Boolean.FALSE.equals(won) && (here.getAsBoolean() || won != null);
    }

    private void obtrude(String operation, @Nullable Object outcome, JavaType type) {
        RemoteCall request;
        if (original != null) {
            request = new RemoteCall(original, "CompletableFuture.obtrude").argument(outcome, type);
        } else if (callee != null && call != null && !isDone()) {
            request = new RemoteCall(callee, "CompletableFuture.obtrude")
                    .argument(outcome, type)
                    .argument(call.id(), JavaType.OBJECT);
        } else {
            request = null;
        }
        if (request == null || Boolean.FALSE.equals(request.call(operation, BOOLEAN))) {
            throw new RefusedException("CompletableFuture.obtrude: only this future's outcome has crossed, so its"
                    + " original cannot be changed from here; have its owner do that");
        }
    }

    /** The JDK keeps the time, and drops its task once this is done. */
    private CompletableFuture<@Nullable Object> onTimeout(long timeout, TimeUnit unit, Runnable action) {
        CompletableFuture<Boolean> expired = new CompletableFuture<Boolean>().completeOnTimeout(true, timeout, unit);
        var unused = whenComplete((value, failure) -> expired.complete(false));
        var unusedAlarm = expired.thenAccept(hasExpired -> {
            if (hasExpired) {
                action.run();
            }
        });
        return this;
    }

    /** Runs on the JVM's one thread for timeouts, which must not wait for a peer. */
    private void timeOut(String operation, @Nullable Object outcome, JavaType type, BooleanSupplier here) {
        Import target = original;
        if (target == null) {
            stopWaiting();
        } else {
            Workers.run(() -> {
                var unused = send(target, operation, outcome, type, null);
            });
        }
        var unused = here.getAsBoolean();
    }

    private RemoteFuture send(
            Import target, String operation, @Nullable Object outcome, JavaType type, @Nullable Long callId) {
        RemoteCall request = new RemoteCall(target, LABEL).withoutDeadline().argument(outcome, type);
        if (callId != null) {
            request.argument(callId, JavaType.OBJECT);
        }
        return request.start(operation, BOOLEAN, new RemoteFuture(null, BOOLEAN));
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

    /** A completion that is on its way. The thread's next call waits for it, and fails if it did not get there. */
    private static final class Completion extends Deferred {
        private final RemoteFuture answer;
        private final Import callee;

        Completion(RemoteFuture answer, Import callee) {
            this.answer = answer;
            this.callee = callee;
        }

        @Override
        void precede(@Nullable Import next) {
            retire();
            if (next == null || next.session != callee.session) {
                return;
            }
            try {
                answer.get(new Stub(callee, null, null).deadline().remainingNanos(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException e) {
                throw new NotRunException(
                        "this call was not sent, because an earlier " + LABEL + " failed", e.getCause());
            } catch (TimeoutException e) {
                throw new TimedOutException(
                        "the deadline passed while an earlier " + LABEL + " was under way", e, false);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
