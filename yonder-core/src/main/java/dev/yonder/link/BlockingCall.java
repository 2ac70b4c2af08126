package dev.yonder.link;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.YonderException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A call whose thread waits for the reply. Meanwhile that thread reads the link if nobody else does, and runs the
 * nested calls of its own chain.
 */
public final class BlockingCall extends OutgoingCall {
    private static final long STOPPED_YIELDING = 1;

    private static final AtomicReferenceFieldUpdater<BlockingCall, Object> OUTCOME =
            AtomicReferenceFieldUpdater.newUpdater(BlockingCall.class, Object.class, "outcome");

    final Strand strand;
    final long chain;
    final int depth;

    /** The call that the thread was serving when it made this one. */
    private final @Nullable IncomingCall serving;

    private final @Nullable BlockingCall outerOnThread;
    volatile @Nullable BlockingCall outerInChain;

    /** A {@link Reply} or a {@link YonderException}. */
    private volatile @Nullable Object outcome;

    private volatile boolean ended;

    /** Whether it is among the baton's contenders. */
    volatile boolean contending;

    private boolean answeredByOther;

    /** When it first yielded to other callers; zero before that, and {@link #STOPPED_YIELDING} after the last time. */
    private long yieldingSince;

    private boolean holdsBaton;
    private boolean hasContended;
    private boolean wasInterrupted;

    BlockingCall(Link link, long id, Deadline deadline, Strand strand) {
        super(link, id, deadline);
        this.strand = strand;
        this.serving = strand.serving;
        this.outerOnThread = strand.waiting;
        boolean nested = serving != null && serving.isBlocking();
        this.chain = serving != null && nested ? serving.chain : Chains.newId();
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
                    if (!strand.mailbox.isEmpty()) {
                        runNested();
                    } else if (strand.thread.isInterrupted() || deadline.hasPassed()) {
                        giveUp();
                    } else if (holdsBaton) {
                        link.reader.readFor(this);
                    } else {
                        takeBatonOrPark();
                    }
                }
            } finally {
                if (answeredByOther) {
                    link.crowd.resumed();
                }
                leaveBaton(/* returning= */ false);
                end();
            }
        } catch (StackOverflowError e) {
            link.overflowed = true;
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

    /** Has the waiting thread run {@code task}; if it has stopped waiting, {@code call} is cancelled as late. */
    public void post(IncomingCall call, Task task) {
        Strand.Nested nested = new Strand.Nested(this, call, task);
        strand.mailbox.add(nested);
        if (ended) {
            dismiss(nested);
        } else {
            strand.wake();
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

    /** Whether it waits on a link of {@code endpoint}, or inside a call that came through one. */
    public boolean worksFor(LinkGroup endpoint) {
        for (IncomingCall call = serving; call != null; call = call.outerOnThread) {
            if (call.link().group == endpoint) {
                return true;
            }
        }
        return link.group == endpoint;
    }

    /** The id of the peer's blocking call inside which this one is made, or zero. */
    long within() {
        return serving != null && serving.link() == link && serving.isBlocking() ? serving.id : 0;
    }

    void begin() {
        // An earlier interrupt does not stop a local call, and code relies on that to clean up after one.
        wasInterrupted = Thread.interrupted();
        strand.waiting = this;
        Chains.enter(this);
    }

    void end() {
        ended = true;
        strand.waiting = outerOnThread;
        Chains.leave(this);
        if (outcome == null) {
            link.outgoing.abandon(this);
        }
        if (!strand.mailbox.isEmpty()) {
            strand.mailbox.stream().filter(nested -> nested.waiter() == this).forEach(this::dismiss);
        }
        restoreInterrupt();
    }

    boolean hasEnded() {
        return ended;
    }

    /** Lets the link's other callers run. Returns false once this one should rather read or sleep. */
    boolean yieldTurn() {
        if (yieldingSince == 0) {
            yieldingSince = System.nanoTime();
        }
        if (yieldingSince != STOPPED_YIELDING && !link.crowd.yieldTurn(yieldingSince, link.outgoing.total() - id)) {
            yieldingSince = STOPPED_YIELDING;
        }
        return yieldingSince != STOPPED_YIELDING;
    }

    /** Whether the thread has something else to do than sleep. */
    boolean isDue() {
        return outcome != null || !strand.mailbox.isEmpty();
    }

    @Override
    boolean needsReader() {
        return !strand.mayRead;
    }

    @Override
    @Nullable
    Task complete(Reply reply) {
        finish(reply);
        return null;
    }

    @Override
    void fail(YonderException reason) {
        finish(reason);
    }

    private void restoreInterrupt() {
        if (wasInterrupted) {
            wasInterrupted = false;
            strand.thread.interrupt();
        }
    }

    private void finish(Object result) {
        if (strand.thread == Thread.currentThread()) {
            OUTCOME.lazySet(this, result);
            return;
        }
        answeredByOther = true;
        link.crowd.answered();
        outcome = result;
        link.baton.withdraw(this);
        strand.wake();
    }

    private void giveUp() {
        if (!link.outgoing.abandon(this)) {
            // Another thread is just ending the call.
            LockSupport.parkNanos(1);
        } else if (strand.thread.isInterrupted()) {
            outcome = new MayHaveRunException(
                    "interrupted while waiting for " + link.peer() + "; the call may have run",
                    new InterruptedException());
        } else {
            outcome = timedOut();
        }
    }

    private void takeBatonOrPark() {
        if (strand.mayRead) {
            holdsBaton = link.baton.take();
            if (holdsBaton || yieldTurn()) {
                return;
            }
            hasContended = true;
            link.baton.contend(this);
        } else {
            link.reader.ensureReading();
        }
        link.outbox.flush();
        strand.parked = true;
        if (!isDue() && (!strand.mayRead || (contending && link.baton.isHeld()))) {
            LockSupport.parkNanos(link, deadline.remainingNanos());
        }
        strand.parked = false;
    }

    private void runNested() {
        Strand.Nested nested = strand.mailbox.poll();
        if (nested != null) {
            link.outbox.flush();
            leaveBaton(/* returning= */ true);
            nested.task().run();
            yieldingSince = 0;
        }
    }

    private void leaveBaton(boolean returning) {
        if (hasContended) {
            hasContended = false;
            link.baton.withdraw(this);
            // It may have been woken to take the baton, which the other contenders then count on.
            holdsBaton = holdsBaton || (link.baton.hasContenders() && link.baton.take());
        }
        if (holdsBaton && !link.overflowed) {
            holdsBaton = false;
            link.reader.leave(returning || strand.reading == link || within() != 0);
        }
    }

    private void dismiss(Strand.Nested nested) {
        if (strand.mailbox.remove(nested)) {
            nested.call().cancel();
            // It does nothing now but free what it holds.
            Workers.run(nested.task());
        }
    }
}
