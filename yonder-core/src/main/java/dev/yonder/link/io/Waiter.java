package dev.yonder.link.io;

import dev.yonder.concurrent.Deadline;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * One thread's wait for something that a link will bring. Passing a message between threads costs more than the rest of
 * a small call, so the thread reads the link itself whenever nobody else does.
 */
public abstract class Waiter extends ReadToken.Candidate {
    private static final int BUSY = 0;
    private static final int WAITING = 1;
    private static final int SERVED = 2;
    private static final AtomicIntegerFieldUpdater<Waiter> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "state");

    private static final long STOPPED_YIELDING = 1;

    /** A thread that has read this many in a row is only handing them over, and another would do better. */
    private static final int MOST_MESSAGES_FOR_OTHERS = 64;

    protected final IoThread thread;
    private final LinkReader reader;

    private boolean holdsToken;
    private boolean hasQueued;

    /** Whether it has released the token in the middle of its wait. */
    private boolean hasLeftToken;

    /**
     * <pre>
     * BUSY     to WAITING by the thread, when it yields or parks
     * WAITING  to SERVED by whoever ends the wait, or back to BUSY by the thread
     * SERVED   to BUSY by the thread, before it does anything that could take long
     * </pre>
     */
    private volatile int state;

    private boolean hasLingered;
    private int messagesForOthers;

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
        if (!stayAwake()) {
            sleep(deadline.remainingNanos());
        }
    }

    /** The same, for a wait that may never end. Returns false once the thread should leave the link to others. */
    protected final boolean linger() {
        if (!holdsToken) {
            reader.requestToken();
        }
        if (stayAwake()) {
            if (holdsToken && reader.hasProgressed()) {
                hasLingered = false;
                return isDue()
                        || reader.isMidFrame()
                        || (++messagesForOthers < MOST_MESSAGES_FOR_OTHERS && !reader.onlyCallersRemain());
            }
            return !reader.isClosed();
        } else if (hasLingered || !LinkReader.startLingering()) {
            return false;
        }
        hasLingered = true;
        try {
            sleep(LinkReader.LINGER);
        } finally {
            LinkReader.stopLingering();
        }
        return true;
    }

    /** Runs work that the link has brought, with the read token released, and takes the token again if it is free. */
    protected final void runInPlace(Work work) {
        withdraw();
        hasLingered = false;
        messagesForOthers = 0;
        boolean held = holdsToken;
        holdsToken = false;
        thread.reading = reader;
        try {
            reader.run(thread, work, held);
        } finally {
            thread.reading = null;
            holdsToken = reader.takeAfterWork(held);
        }
    }

    /** Comes after the last {@link #linger}. */
    protected final void leave() {
        reader.flush();
        stopReading(/* returning= */ false);
    }

    /** Must come before the thread does anything else. It may be {@code returning} to this link shortly. */
    protected final void stopReading(boolean returning) {
        withdraw();
        if (holdsToken) {
            holdsToken = false;
            reader.leave(returning || thread.reading == reader);
        }
    }

    /** Another thread, just before it ends the wait. The link's other waiters then count on this one to run soon. */
    public final void markServed() {
        if (STATE.compareAndSet(this, WAITING, SERVED)) {
            reader.token.served();
        }
    }

    /** Follows {@link #markServed}, once the wait is over. */
    protected final void wakeServed() {
        reader.token.withdraw(this);
        thread.wake();
    }

    @Override
    final boolean offerToken() {
        boolean wantsIt = !isDue();
        if (wantsIt) {
            thread.wake();
        }
        return wantsIt;
    }

    /** Reads one message, takes the read token, polls or yields. Returns false if it is time to sleep. */
    private boolean stayAwake() {
        if (holdsToken) {
            if (!reader.othersAreDue()) {
                return reader.pollOrSpin();
            }
            // They need the core. Were the token to wait for this thread's next turn, so would every later message.
            holdsToken = false;
            hasLeftToken = true;
            reader.release();
        } else if (!thread.mayRead) {
            return false;
        } else if (takeToken()) {
            return true;
        }
        if (state == BUSY) {
            state = WAITING;
        }
        return yieldTurn();
    }

    /** While others are about to run, it looks for messages only once for each turn that they have had. */
    private boolean takeToken() {
        boolean isLeftToOthers = reader.token.isLeftToOthers();
        boolean hasYielded = yieldingSince != 0 && yieldingSince != STOPPED_YIELDING;
        holdsToken = (hasYielded || !isLeftToOthers) && reader.token.take();
        if (holdsToken && isLeftToOthers) {
            reader.pollForWorkers();
        }
        return holdsToken;
    }

    private void sleep(long nanos) {
        if (holdsToken) {
            thread.asleepOn = reader.pipe;
            if (!isDue()) {
                reader.sleep(nanos);
            }
            thread.asleepOn = null;
        } else if (thread.mayRead) {
            hasQueued = true;
            reader.token.enqueue(this);
            if (!reader.token.isLeftToOthers()) {
                reader.flush();
            }
            thread.park(() -> isDue() || !isQueued || !(reader.token.isLeftToOthers() || reader.token.isHeld()), nanos);
        } else {
            reader.ensureReading();
            reader.flush();
            thread.park(this::isDue, nanos);
        }
    }

    private void withdraw() {
        yieldingSince = 0;
        boolean isLast = state != BUSY && STATE.getAndSet(this, BUSY) == SERVED && reader.token.resumed();
        if (isLast) {
            reader.flush();
        }
        if (hasQueued) {
            reader.token.withdraw(this);
        }
        // If it was woken to take the token, or is the last to resume, whoever else needs a reader counts on it.
        if (!holdsToken && (hasLeftToken || ((hasQueued || isLast) && reader.isNeeded()))) {
            holdsToken = reader.token.take();
        }
        hasQueued = false;
        hasLeftToken = false;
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
