package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.NotRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.wire.Frame;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
    private static final VarHandle STATE = stateHandle();

    /** How long a slow reader may keep the serving thread, and its guard, before the result is copied instead. */
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(250);

    /** In nanoseconds. A reader that takes 200 MB a second is not slow, however large the result. */
    private static final long PATIENCE_PER_BYTE = 5;

    final long id;
    final long chain;
    final int depth;

    private final Link link;
    private final Request request;
    private final Deadline deadline;
    private final boolean callback;
    private @Nullable BlockingCall waiter;

    private volatile int state;
    private volatile boolean cancelled;
    private volatile boolean abandoned;
    private String name = "a call";
    private @Nullable Object guard;
    private @Nullable Strand runner;

    /** What it counts for among the {@link QueuedBytes}. */
    volatile long charge;

    /** The handler's note of what a call that has started is still waiting for. */
    public volatile @Nullable Object awaited;

    @Nullable
    IncomingCall outerOnThread;

    /** The last asynchronous call on which the running thread has blocked. */
    @Nullable
    AsyncCall joined;

    @GuardedBy("this")
    private @Nullable Runnable onCancel;

    IncomingCall(Link link, long id, Request request, long chain, int depth, long within, Deadline deadline) {
        this.link = link;
        this.id = id;
        this.request = request;
        this.chain = chain;
        this.depth = depth;
        this.deadline = deadline;
        this.callback = within != 0;
        if (callback) {
            this.waiter = link.outgoing.find(within) instanceof BlockingCall outer ? outer : null;
        } else {
            this.waiter = depth > 1 ? Chains.waiterFor(chain, depth, link.group) : null;
        }
    }

    /** The innermost call that this thread is serving, if any. */
    public static @Nullable IncomingCall current() {
        return Strand.current().serving;
    }

    public long id() {
        return id;
    }

    public Link link() {
        return link;
    }

    public Request request() {
        return request;
    }

    /** The call of this process inside which this one was made, and on whose thread it is to run. */
    public @Nullable BlockingCall waiter() {
        return waiter;
    }

    /** What the dispatcher has this call hold while it runs. */
    public @Nullable Object guard() {
        return guard;
    }

    public String name() {
        return name;
    }

    /** The dispatcher: notes the method's name for messages, and the call's {@link #guard}. */
    public void describe(String name, Object guard) {
        this.name = name;
        this.guard = guard;
    }

    /** The dispatcher: treats this call as an unrelated one. */
    public void forgetWaiter() {
        waiter = null;
    }

    public boolean isQueued() {
        return state == QUEUED;
    }

    boolean wasRejected() {
        return state == REJECTED;
    }

    /** Whether a thread is inside {@link #run}. It is never false between the call's start and its end. */
    public boolean isRunning() {
        return runner != null;
    }

    /** For diagnosis: the call for whose reply the running thread waits. */
    public @Nullable OutgoingCall blockedOn() {
        AsyncCall future = joined;
        if (future != null && future.isPending()) {
            return future;
        }
        Strand strand = runner;
        return strand == null ? null : strand.waiting;
    }

    /**
     * Runs {@code body} as this call, so that calls made in it are nested; unless the call was rejected first. If it
     * throws, the link ends.
     */
    public void run(Runnable body) {
        if (deadline.hasPassed()) {
            reject(new TimedOutException("the deadline passed while the call was queued; it never ran", null, false));
        }
        Strand strand = Strand.current();
        runner = strand;
        if (!STATE.compareAndSet(this, QUEUED, STARTED)) {
            runner = null;
            return;
        }
        Deadline outerDeadline = strand.deadline;
        outerOnThread = strand.serving;
        strand.serving = this;
        strand.limit(deadline.orSooner(outerDeadline));
        try {
            body.run();
        } catch (StackOverflowError e) {
            link.overflowed = true;
        } catch (RuntimeException | Error e) {
            // The body answers for itself; this is the library out of memory, with the call in doubt.
            Heap.awaitRoom();
            link.abort("serving " + name, e);
        } finally {
            runner = null;
            strand.serving = outerOnThread;
            strand.limit(outerDeadline);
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
        answer(Messages.result(id, link.handshake.decorate(this, value), extra));
    }

    /** Answers with a failure, under the terms of {@link #reply}. */
    public void fail(Failure failure, @Nullable Object extra) {
        answer(Messages.failure(id, failure, extra));
        link.traffic.incomingErrors.incrementAndGet();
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

    /** Whether the peer said that this call was made directly inside one of ours. */
    boolean isCallback() {
        return callback;
    }

    /** Whether a thread of the caller waits for it. */
    public boolean isBlocking() {
        return chain != Chains.NONE;
    }

    /** Whether the caller has said that it gave up. */
    public boolean wasAbandoned() {
        return abandoned;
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

    private void answer(List<?> message) {
        Frame frame = link.encode(message);
        link.incoming.countAnswer();
        Deadline patience =
                frame.borrows() ? Deadline.afterNanos(PATIENCE + frame.size() * PATIENCE_PER_BYTE) : Deadline.NEVER;
        link.send(frame, patience, Deadline.NEVER);
        // Only now, so that a link with no open calls has queued all its answers.
        link.incoming.remove(this);
        link.flushUnlessCorked(Strand.current());
    }

    private static VarHandle stateHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(IncomingCall.class, "state", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
