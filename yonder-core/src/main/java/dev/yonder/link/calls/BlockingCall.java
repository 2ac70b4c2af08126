package dev.yonder.link.calls;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.io.Waiter;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Reply;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A call whose thread waits for the reply, and meanwhile runs the calls that the peer nests in it. */
public final class BlockingCall extends Waiter implements OutgoingCall {
    private static final AtomicReferenceFieldUpdater<BlockingCall, Object> OUTCOME =
            AtomicReferenceFieldUpdater.newUpdater(BlockingCall.class, Object.class, "outcome");

    final ThreadContext context;
    final long stack;
    final int depth;

    /** The waiter further out in the same call stack, which may be on another thread. */
    volatile @Nullable BlockingCall outerInStack;

    private final OutgoingCalls calls;
    private final Queue<ThreadContext.Nested> mailbox;
    private final long id;
    private final Deadline deadline;

    /** The call that the thread was serving when it made this one. */
    private final @Nullable IncomingCall serving;

    private final @Nullable BlockingCall outerOnThread;

    /** A {@link Reply} or a {@link YonderException}. */
    private volatile @Nullable Object outcome;

    private volatile boolean ended;
    private boolean wasInterrupted;

    BlockingCall(OutgoingCalls calls, long id, Deadline deadline, ThreadContext context) {
        super(calls.sender.reader, context.io);
        this.calls = calls;
        this.id = id;
        this.deadline = deadline;
        this.context = context;
        this.mailbox = context.currentMailbox;
        this.serving = context.serving;
        this.outerOnThread = context.waiting;
        boolean nested = serving != null && serving.isBlocking();
        this.stack = serving != null && nested ? serving.stack : CallStacks.newId();
        this.depth = serving != null && nested ? serving.depth + 1 : 1;
    }

    /**
     * Waits for the reply. To be called once, by the thread that sent the call.
     *
     * @throws YonderException if the wait ends first; after an interrupt the thread's flag is still set
     */
    public Reply await() {
        Object result;
        try {
            try {
                while ((result = outcome) == null) {
                    if (!mailbox.isEmpty()) {
                        runNested();
                    } else if (thread.thread.isInterrupted() || deadline.hasPassed()) {
                        giveUp();
                    } else {
                        waitOnce(deadline);
                    }
                }
            } finally {
                stopReading(/* returning= */ within() != 0);
                if (!mailbox.isEmpty() && outcome instanceof Reply) {
                    context.runPosted();
                }
                end();
            }
        } catch (StackOverflowError e) {
            calls.sender.lifecycle.overflowed = true;
            throw e;
        }
        if (result instanceof YonderException failure) {
            throw failure;
        }
        return (Reply) result;
    }

    /** Like {@link #await}, but an interrupt from before the call was sent ends the wait too. */
    public Reply awaitInterruptibly() {
        restoreInterrupt();
        return await();
    }

    /** Has the waiting thread run {@code work}; if it has stopped waiting, {@code call} is cancelled as late. */
    public void post(IncomingCall call, Runnable work) {
        ThreadContext.Nested nested = new ThreadContext.Nested(this, call, work);
        mailbox.add(nested);
        if (ended) {
            dismiss(nested);
        } else {
            thread.wake();
        }
    }

    /** Whether the waiting thread is inside a call that holds {@code guard}. */
    public boolean holds(Object guard) {
        for (IncomingCall call = serving; call != null; call = call.outerOnThread) {
            if (call.guard() == guard) {
                return true;
            }
        }
        return false;
    }

    /** Whether it waits on a link of the same endpoint as {@code link}, or inside a call that came through one. */
    public boolean worksFor(Sender link) {
        return calls.sender.endpoint == link.endpoint || (serving != null && serving.isInside(link.endpoint));
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Sender sender() {
        return calls.sender;
    }

    @Override
    public boolean isUnattended() {
        return !thread.mayRead;
    }

    @Override
    public @Nullable Work complete(Reply reply) {
        finish(reply);
        return null;
    }

    @Override
    public void fail(YonderException reason) {
        finish(reason);
    }

    @Override
    protected boolean isDue() {
        return outcome != null || !mailbox.isEmpty() || ended;
    }

    @Override
    protected long laterWaiters() {
        return calls.total() - id;
    }

    /** The id of the peer's blocking call inside which this one is made, or zero. */
    long within() {
        return serving != null && serving.sender() == calls.sender && serving.isBlocking() ? serving.id() : 0;
    }

    void begin() {
        // An earlier interrupt does not stop a local call, and code relies on that to clean up after one.
        wasInterrupted = Thread.interrupted();
        context.waiting = this;
        if (serving != null && within() != 0) {
            serving.hasCalledBack = true;
        }
        CallStacks.enter(this);
    }

    void end() {
        ended = true;
        context.waiting = outerOnThread;
        CallStacks.leave(this);
        if (outcome == null) {
            calls.abandon(this);
        }
        if (!mailbox.isEmpty()) {
            mailbox.stream().filter(nested -> nested.waiter() == this).forEach(this::dismiss);
        }
        restoreInterrupt();
    }

    boolean hasEnded() {
        return ended;
    }

    private void restoreInterrupt() {
        if (wasInterrupted) {
            wasInterrupted = false;
            thread.thread.interrupt();
        }
    }

    private void finish(Object result) {
        if (thread.thread == Thread.currentThread()) {
            OUTCOME.lazySet(this, result);
        } else {
            markServed();
            outcome = result;
            wakeServed();
        }
    }

    private void giveUp() {
        if (!calls.abandon(this)) {
            // Another thread is just ending the call.
            LockSupport.parkNanos(1);
        } else if (thread.thread.isInterrupted()) {
            outcome = new MayHaveRunException(
                    "interrupted while waiting for " + calls.sender.peer() + "; the call may have run",
                    new InterruptedException());
        } else {
            outcome = calls.timedOut();
        }
    }

    private void runNested() {
        ThreadContext.Nested nested = mailbox.poll();
        if (nested != null) {
            calls.sender.outbox.flush();
            stopReading(/* returning= */ true);
            context.run(nested);
        }
    }

    private void dismiss(ThreadContext.Nested nested) {
        if (mailbox.remove(nested)) {
            nested.call().cancel();
            // It does nothing now but free what it holds.
            Workers.run(nested.work());
        }
    }
}
