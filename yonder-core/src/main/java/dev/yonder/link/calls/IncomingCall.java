package dev.yonder.link.calls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.NotRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Frame;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A request from the peer, until it is answered.
 *
 * <pre>
 * QUEUED    to STARTED by {@link #run}, or to REJECTED by {@link #reject}: whichever comes first
 * STARTED   the handler answers it, perhaps later and from another thread
 * REJECTED  answered, and never runs
 * </pre>
 */
public final class IncomingCall {
    private static final int QUEUED = 0;
    private static final int STARTED = 1;
    private static final int REJECTED = 2;
    private static final AtomicIntegerFieldUpdater<IncomingCall> STATE =
            AtomicIntegerFieldUpdater.newUpdater(IncomingCall.class, "state");

    /** How long a slow reader may keep the serving thread, and its guard, before the result is copied instead. */
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(250);

    /** In nanoseconds. A reader that takes 200 MB a second is not slow, however large the result. */
    private static final long PATIENCE_PER_BYTE = 5;

    final long stack;
    final int depth;

    /** The call of this process inside which this one was made. */
    @Nullable
    BlockingCall waiter;

    /** What it counts for among the {@link QueuedBytes}. */
    volatile long charge;

    @Nullable
    IncomingCall outerOnThread;

    /** The last asynchronous call on which the running thread has blocked. */
    @Nullable
    AsyncCall joined;

    /** Whether the running thread has made a callback, after which it leaves the read token released for its next one. */
    boolean hasCalledBack;

    private final IncomingCalls calls;
    private final long id;
    private final long thread;
    private final Request request;
    private final Deadline deadline;
    private final boolean isCallback;

    private volatile int state;
    private volatile boolean cancelled;
    private volatile boolean abandoned;
    private @Nullable Runnable body;
    private @Nullable Object guard;
    private @Nullable ThreadContext runner;

    @GuardedBy("this")
    private @Nullable Runnable onCancel;

    IncomingCall(IncomingCalls calls, List<?> message, boolean isCallback) {
        this.calls = calls;
        this.request = Messages.readRequest(message, calls.sender.settings().isYonder());
        this.id = Expect.integer(message.get(0));
        this.thread = Messages.threadOf(message);
        this.stack = Messages.stackOf(message);
        this.depth = Messages.depthOf(message);
        this.deadline = Messages.deadlineOf(message);
        this.isCallback = isCallback;
    }

    /** The innermost call that this thread is serving, if any. */
    public static @Nullable IncomingCall current() {
        return ThreadContext.current().serving;
    }

    public long id() {
        return id;
    }

    /** The peer's number for the thread that made it. */
    public long thread() {
        return thread;
    }

    /** The link that it came on. */
    public Sender sender() {
        return calls.sender;
    }

    public Request request() {
        return request;
    }

    /** The call of this process inside which this one was made, and on whose thread it is to run. */
    public @Nullable BlockingCall waiter() {
        return waiter;
    }

    /** The dispatcher: treats this call as an unrelated one. */
    public void forgetWaiter() {
        waiter = null;
    }

    /** The dispatcher: notes what is to run as this call, which names it in messages, and what it holds meanwhile. */
    public void assign(Runnable toRun, Object toHold) {
        body = toRun;
        guard = toHold;
    }

    public @Nullable Runnable body() {
        return body;
    }

    public @Nullable Object guard() {
        return guard;
    }

    public boolean isQueued() {
        return state == QUEUED;
    }

    /** Whether a thread is inside {@link #run}. It is never false between the call's start and its end. */
    public boolean isRunning() {
        return runner != null;
    }

    /** Whether the peer said that this call was made directly inside one of ours. */
    public boolean isCallback() {
        return isCallback;
    }

    /** Whether a thread of the caller waits for it. */
    public boolean isBlocking() {
        return stack != Messages.NO_STACK;
    }

    /** Whether the caller has said that it gave up. */
    public boolean wasAbandoned() {
        return abandoned;
    }

    /** Whether this call, or one around it on its thread, came through a link of {@code endpoint}. */
    public boolean isInside(Object endpoint) {
        for (IncomingCall call = this; call != null; call = call.outerOnThread) {
            if (call.calls.sender.endpoint == endpoint) {
                return true;
            }
        }
        return false;
    }

    /** For diagnosis: the call for whose reply the running thread waits. */
    public @Nullable OutgoingCall blockedOn() {
        AsyncCall future = joined;
        if (future != null && future.isPending()) {
            return future;
        }
        ThreadContext context = runner;
        return context == null ? null : context.waiting;
    }

    /**
     * Runs {@code work} as this call, so that calls made in it are nested; unless the call was rejected first. It has to
     * answer the call. If it throws, the link ends.
     */
    public void run(Runnable work) {
        if (deadline.hasPassed()) {
            reject(new TimedOutException("the deadline passed while the call was queued; it never ran", null, false));
        }
        ThreadContext context = ThreadContext.current();
        runner = context;
        if (!STATE.compareAndSet(this, QUEUED, STARTED)) {
            runner = null;
            return;
        }
        outerOnThread = context.serving;
        context.serving = this;
        try {
            deadline.limit(work);
            // A thread that neither waits on this link nor is its worker will not come back for the read token.
            if (hasCalledBack && !isCallback && !calls.sender.reader.isReadBy(context.io)) {
                calls.sender.reader.ensureReading();
            }
        } catch (StackOverflowError e) {
            calls.sender.lifecycle.overflowed = true;
        } catch (RuntimeException | Error e) {
            calls.sender.lifecycle.abort("answering a call", e);
        } finally {
            runner = null;
            context.serving = outerOnThread;
        }
    }

    /** Answers a call that has not started, so that it never does. Never blocks. */
    public void reject(YonderException reason) {
        reject(Failure.of(reason));
    }

    public void reject(Failure failure) {
        if (STATE.compareAndSet(this, QUEUED, REJECTED)) {
            fail(failure, null);
        }
    }

    /**
     * Answers with a result. Its arrays may be changed again once this returns.
     *
     * @throws dev.yonder.wire.WireException if it cannot be sent; the call then still needs an answer
     */
    public void reply(@Nullable Object value, @Nullable Object extra) {
        answer(Messages.result(id, value, extra), /* isFailure= */ false);
    }

    /** Answers with a failure, under the terms of {@link #reply}. */
    public void fail(Failure failure, @Nullable Object extra) {
        answer(Messages.failure(id, failure, extra), /* isFailure= */ true);
    }

    /**
     * Sets what to do if the answer stops being wanted; null to do nothing. The action runs under this call's lock, at
     * once if it is already so, and must neither block nor run user code.
     */
    public synchronized void onCancel(@Nullable Runnable action) {
        onCancel = action;
        if (cancelled && action != null) {
            action.run();
        }
    }

    boolean wasRejected() {
        return state == REJECTED;
    }

    void abandon() {
        abandoned = true;
        cancel();
    }

    void cancel() {
        reject(new NotRunException("the call never ran: its caller had given up", null));
        synchronized (this) {
            if (!cancelled) {
                cancelled = true;
                onCancel(onCancel);
            }
        }
    }

    private void answer(List<?> message, boolean isFailure) {
        Sender sender = calls.sender;
        Frame frame = sender.encode(message);
        calls.countAnswer(isFailure);
        Deadline patience =
                frame.borrows() ? Deadline.afterNanos(PATIENCE + frame.size() * PATIENCE_PER_BYTE) : Deadline.NEVER;
        sender.outbox.send(frame, patience, Deadline.NEVER);
        // Only now, so that a link with no open calls has queued all its answers.
        calls.remove(this);
        sender.flushUnlessCorked(ThreadContext.current());
    }
}
