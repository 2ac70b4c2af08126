package dev.yonder.objects.call;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Uninterruptibly;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.calls.AsyncCall;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Futures;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Operations;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A future that completes when the peer's does: the result of an asynchronous call, or one inside a value. */
public final class RemoteFuture extends CompletableFuture<@Nullable Object>
        implements CallPipeline.Receiver, Futures.Follower {
    private static final JavaType BOOLEAN = JavaType.of(Boolean.class);
    private static final long VERDICT_PATIENCE = TimeUnit.MILLISECONDS.toNanos(500);

    /** Long enough for a peer that is merely slow, as it is while it loads the classes of its first call. */
    private static final long CANCEL_PATIENCE = TimeUnit.SECONDS.toNanos(5);

    private static final String LABEL = "CompletableFuture.complete";

    /** The peer's future if that was sent as a value, and otherwise the object that was called. Null if it came done. */
    private final @Nullable Callee callee;

    private final boolean isValue;
    private final JavaType resultType;

    /** Set before the future is handed out. */
    private @Nullable AsyncCall call;

    private volatile @Nullable Watch watch;

    private RemoteFuture(@Nullable Callee callee, boolean isValue, JavaType resultType) {
        this.callee = callee;
        this.isValue = isValue;
        this.resultType = resultType;
    }

    static RemoteFuture ofCall(Callee callee, RemoteCall call) {
        RemoteFuture future = new RemoteFuture(callee, /* isValue= */ false, call.method.result());
        future.call = callee.pipeline().start(call, call.deadline(), future);
        return future;
    }

    /** Returns the one future that follows the peer's {@code original}. */
    public static Object following(Callee original, JavaType resultType, boolean dynamic) {
        RemoteFuture fresh = new RemoteFuture(original, /* isValue= */ true, resultType);
        Object kept = original.target().keep(RemoteFuture.class, fresh);
        if (kept == fresh) {
            RemoteMethod await = RemoteMethod.of("a future", Operations.AWAIT, Effect.READS, resultType);
            fresh.call = original.pipeline()
                    .start(original.newCall(await.withResult(Copying.NONE, dynamic)), Deadline.NEVER, fresh);
        }
        return kept;
    }

    public static RemoteFuture finished(@Nullable Object value, @Nullable Throwable failure) {
        RemoteFuture future = new RemoteFuture(null, /* isValue= */ false, JavaType.ANY);
        future.onOutcome(value, failure);
        return future;
    }

    @Override
    public @Nullable Import original() {
        return isValue && callee != null ? callee.target() : null;
    }

    @Override
    public void watchedBy(Watch begun) {
        watch = begun;
    }

    @Override
    public void onOutcome(@Nullable Object value, @Nullable Throwable failure) {
        completeHere(value, failure);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        stopWaiting();
        return super.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean complete(@Nullable Object value) {
        return completeBoth(value, null);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return completeBoth(null, Objects.requireNonNull(failure));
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
        obtrude(Operations.OBTRUDE, value, resultType);
        super.obtrudeValue(value);
    }

    @Override
    public void obtrudeException(Throwable failure) {
        obtrude(Operations.OBTRUDE_FAILURE, Objects.requireNonNull(failure), Exceptions.TYPE);
        super.obtrudeException(failure);
    }

    @Override
    public CompletableFuture<@Nullable Object> orTimeout(long timeout, TimeUnit unit) {
        return onTimeout(timeout, unit, () -> timeOut(null, new TimeoutException()));
    }

    @Override
    public CompletableFuture<@Nullable Object> completeOnTimeout(@Nullable Object value, long timeout, TimeUnit unit) {
        return onTimeout(timeout, unit, () -> timeOut(value, null));
    }

    @Override
    public @Nullable Object join() {
        expectWait();
        return super.join();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
        expectWait();
        return super.get();
    }

    @Override
    public @Nullable Object get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        expectWait();
        return super.get(timeout, unit);
    }

    /**
     * Has {@code sender} ask the owner to fail its future, and leaves the outcome to the owner. If that does not answer
     * soon, because it is frozen or busy, this future is cancelled.
     */
    void askToCancel(CancellationException reason, Executor sender) {
        Callee owner = Objects.requireNonNull(callee);
        AtomicBoolean isHeard = new AtomicBoolean();
        sender.execute(() -> {
            if (!isDone()) {
                var unused = tell(owner, completion(owner, null, reason)).thenAccept(won -> isHeard.set(won != null));
            }
        });
        Timer.after(CANCEL_PATIENCE, () -> {
            if (!isHeard.get() && !isDone()) {
                Workers.run(() -> cancel(true));
            }
        });
    }

    /** The watch ends before this future's dependents run. */
    @CanIgnoreReturnValue
    private boolean completeHere(@Nullable Object value, @Nullable Throwable failure) {
        endWatch(failure);
        return failure == null ? super.complete(value) : super.completeExceptionally(failure);
    }

    private boolean completeBoth(@Nullable Object value, @Nullable Throwable failure) {
        if (isDone() || callee == null) {
            return false;
        }
        // The original decides who was first.
        RemoteCall request = completion(callee, value, failure);
        Object won;
        if (isValue) {
            won = callee.pipeline().call(request, Call.Kind.BLOCKING, request.method::read);
        } else {
            // Callers also set their own time limits this way, so a peer that is frozen or busy is not waited for.
            RemoteFuture verdict = tell(callee, request);
            if (!verdict.await(Deadline.afterNanos(VERDICT_PATIENCE))) {
                callee.pipeline().order.before(Effect.READS, callee.target(), next -> verdict.requireWon(next, callee));
                return completeHere(value, failure);
            }
            won = verdict.outcome();
        }
        if (Boolean.FALSE.equals(won)) {
            await(Deadline.afterNanos(VERDICT_PATIENCE));
            return false;
        }
        // Null: the owner only lets it be watched, and this end's copy is its own affair.
        return completeHere(value, failure) || won != null;
    }

    /** Sends a completion without waiting. */
    @CanIgnoreReturnValue
    private RemoteFuture tell(Callee owner, RemoteCall completion) {
        RemoteFuture verdict = ofCall(owner, completion);
        var unused = verdict.whenComplete((won, problem) -> {
            if (won == null && (problem == null || isDone())) {
                stopWaiting();
            }
        });
        return verdict;
    }

    private void obtrude(String operation, @Nullable Object outcome, JavaType type) {
        RemoteCall request =
                callee != null && (isValue || !isDone()) ? request(callee, operation, outcome, type) : null;
        if (request == null
                || Boolean.FALSE.equals(Objects.requireNonNull(callee)
                        .pipeline()
                        .call(request, Call.Kind.BLOCKING, request.method::read))) {
            throw new RefusedException("CompletableFuture.obtrude: only this future's outcome has crossed, so its"
                    + " original cannot be changed from here; have its owner do that");
        }
    }

    /** The JDK keeps the time, and drops its task once this is done. */
    private CompletableFuture<@Nullable Object> onTimeout(long timeout, TimeUnit unit, Runnable action) {
        CompletableFuture<Boolean> expired = new CompletableFuture<Boolean>().completeOnTimeout(true, timeout, unit);
        var unused = whenComplete((value, failure) -> expired.cancel(false));
        var unusedAlarm = expired.thenRun(action);
        return this;
    }

    /** Runs on the JVM's one thread for timeouts, which must not wait for a peer. */
    private void timeOut(@Nullable Object value, @Nullable Throwable failure) {
        if (callee != null) {
            Workers.run(() -> tell(callee, completion(callee, value, failure)));
        }
        completeHere(value, failure);
    }

    private RemoteCall completion(Callee owner, @Nullable Object value, @Nullable Throwable failure) {
        return failure == null
                ? request(owner, Operations.COMPLETE, value, resultType)
                : request(owner, Operations.FAIL, failure, Exceptions.TYPE);
    }

    /** The future of a call is named by that call's id. */
    private RemoteCall request(Callee owner, String operation, @Nullable Object outcome, JavaType type) {
        RemoteMethod method = RemoteMethod.of(LABEL, operation, Effect.MAY_CHANGE, BOOLEAN, type, JavaType.OBJECT);
        return isValue || call == null ? owner.newCall(method, outcome) : owner.newCall(method, outcome, call.id());
    }

    /** Has a thread's next call wait for this late verdict, and fail unless the completion was first. */
    private CallOrder.@Nullable Deferred requireWon(@Nullable Import next, Callee owner) {
        if (next == null) {
            return null;
        }
        if (!await(Deadline.forCall(owner.timeout()))) {
            throw new TimedOutException(
                    "the deadline passed while an earlier " + LABEL + " was under way", null, false);
        }
        if (isCompletedExceptionally() || Boolean.FALSE.equals(getNow(null))) {
            Throwable cause = Futures.failureOf(this);
            super.obtrudeValue(null);
            throw new NotRunException(
                    "this call was not sent, because an earlier " + LABEL + " took effect only here:"
                            + " the owner was slow, and its future had another outcome by then",
                    cause);
        }
        return null;
    }

    /** Returns whether it is done by then. */
    @CanIgnoreReturnValue
    private boolean await(Deadline deadline) {
        expectWait();
        CountDownLatch done = new CountDownLatch(1);
        var unused = whenComplete((value, failure) -> done.countDown());
        return Uninterruptibly.await(done::await, deadline);
    }

    private @Nullable Object outcome() {
        Throwable failure = Futures.failureOf(this);
        if (failure != null) {
            throw CallFailures.<RuntimeException>rethrow(failure);
        }
        return getNow(null);
    }

    private void stopWaiting() {
        if (call != null) {
            call.cancel();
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

    private void expectWait() {
        if (call != null && !isDone()) {
            call.expectWait();
        }
    }
}
