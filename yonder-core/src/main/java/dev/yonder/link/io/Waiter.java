package dev.yonder.link.io;

import dev.yonder.concurrent.Deadline;

/**
 * One thread's wait for something that a link will bring. Passing a message between threads costs more than the rest of
 * a small call, so the thread reads the link itself whenever nobody else does.
 */
public abstract class Waiter extends ReadToken.Candidate {
    private static final long STOPPED_YIELDING = 1;

    protected final IoThread thread;
    private final LinkReader reader;

    private boolean holdsToken;
    private boolean hasQueued;
    private boolean wasServedByOther;

    /** When it first yielded to other waiters; zero before that, and {@link #STOPPED_YIELDING} after the last time. */
    private long yieldingSince;

    protected Waiter(LinkReader reader, IoThread thread) {
        this.reader = reader;
        this.thread = thread;
    }

    /** Any thread: whether the wait is over, or the thread has something else to do first. */
    protected abstract boolean isDue();

    /** How many others have begun to wait on the link since this did. */
    protected abstract long laterWaiters();

    /** Reads one message, takes the read token, yields or sleeps. To be repeated until it {@link #isDue}. */
    protected final void waitOnce(Deadline deadline) {
        if (holdsToken) {
            if (!(reader.othersAreDue() && yieldTurn()) && !reader.pollOrSpin()) {
                thread.asleepOn = reader.pipe;
                if (!isDue()) {
                    reader.sleep(deadline.remainingNanos());
                }
                thread.asleepOn = null;
            }
        } else if (!thread.mayRead) {
            reader.ensureReading();
            reader.flush();
            thread.park(this::isDue, deadline.remainingNanos());
        } else {
            holdsToken = reader.token.take();
            if (!holdsToken && !yieldTurn()) {
                hasQueued = true;
                reader.token.enqueue(this);
                reader.flush();
                thread.park(() -> isDue() || !isQueued || !reader.token.isHeld(), deadline.remainingNanos());
            }
        }
    }

    /** Must come before the thread does anything else. It may be {@code returning} to this link shortly. */
    protected final void stopReading(boolean returning) {
        yieldingSince = 0;
        if (hasQueued) {
            hasQueued = false;
            reader.token.withdraw(this);
            // It may have been woken to take the token, and whoever else needs a reader then counts on it.
            holdsToken = holdsToken || (reader.isNeeded() && reader.token.take());
        }
        if (holdsToken) {
            holdsToken = false;
            reader.leave(returning || thread.reading == reader);
        }
    }

    /** Another thread, just before it ends the wait. {@link #wakeServed} and then {@link #resumeServed} follow. */
    protected final void markServed() {
        wasServedByOther = true;
        reader.yieldPolicy.served();
    }

    protected final void wakeServed() {
        reader.token.withdraw(this);
        thread.wake();
    }

    /** The waiting thread, once the wait is over. */
    protected final void resumeServed() {
        if (wasServedByOther) {
            wasServedByOther = false;
            reader.yieldPolicy.resumed();
        }
    }

    @Override
    final boolean offerToken() {
        boolean wantsIt = !isDue();
        if (wantsIt) {
            thread.wake();
        }
        return wantsIt;
    }

    /** Lets the link's other waiters run. Returns false once this one should rather read or sleep. */
    private boolean yieldTurn() {
        if (yieldingSince == 0) {
            yieldingSince = System.nanoTime();
        }
        if (yieldingSince != STOPPED_YIELDING && !reader.yieldPolicy.yieldTurn(yieldingSince, laterWaiters())) {
            yieldingSince = STOPPED_YIELDING;
        }
        return yieldingSince != STOPPED_YIELDING;
    }
}
