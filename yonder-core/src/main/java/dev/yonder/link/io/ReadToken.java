package dev.yonder.link.io;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The right to read a link. Anyone may take it while it is not held; only its holder changes it otherwise.
 *
 * <pre>
 * HELD      a thread is reading, or on its way to
 * RELEASED  its last holder is likely to be back soon; the read watchdog takes it if nobody is
 * WATCHED   the shared selector watches the pipe
 * </pre>
 */
final class ReadToken {
    private static final int HELD = 0;
    private static final int RELEASED = 1;
    private static final int WATCHED = 2;

    private final AtomicInteger state = new AtomicInteger(HELD);

    /** Changed under this token's lock, so that it always agrees with {@link Candidate#isQueued}. Read without it. */
    private final Queue<Candidate> queue = new ConcurrentLinkedQueue<>();

    /**
     * The waiters that another thread has given their message, and that have not run since. Whoever leaves something to
     * them does that first and reads this second, while they count down first and look second.
     */
    private final AtomicInteger served = new AtomicInteger();

    /** Written by the holder, and published by the state. */
    private int releases;

    /** A thread that sleeps until the token is free. */
    abstract static class Candidate {
        /** Cleared when it leaves the queue, so that it can tell whether to go on sleeping. */
        volatile boolean isQueued;

        /** Wakes the thread, unless it no longer wants the token. Returns whether it did. */
        abstract boolean offerToken();
    }

    boolean take() {
        int seen;
        do {
            seen = state.get();
        } while (seen != HELD && !state.compareAndSet(seen, HELD));
        return seen != HELD;
    }

    boolean takeIfWatched() {
        return state.compareAndSet(WATCHED, HELD);
    }

    boolean takeIfReleased() {
        return state.compareAndSet(RELEASED, HELD);
    }

    boolean isHeld() {
        return state.get() == HELD;
    }

    boolean isWatched() {
        return state.get() == WATCHED;
    }

    /** How often it has been released. */
    int releases() {
        return releases;
    }

    /** The holder. Returns whether a candidate was woken. */
    boolean release() {
        releaseQuietly();
        return !isLeftToOthers() && wakeCandidate();
    }

    /** The holder, which is about to come back for it: wakes nobody. */
    void releaseQuietly() {
        releases++;
        state.set(RELEASED);
    }

    /** Whether threads are about to run, of which the last will see to it that the link is read and written. */
    boolean isLeftToOthers() {
        return served.get() > 0;
    }

    /** Counts a waiter that has been given its message, until {@link #resumed}. */
    void served() {
        served.incrementAndGet();
    }

    /** Returns whether that was the last. */
    boolean resumed() {
        return served.decrementAndGet() <= 0;
    }

    /** The holder: leaves the pipe to the shared selector. */
    void watch() {
        state.set(WATCHED);
        wakeCandidate();
    }

    boolean hasCandidates() {
        return !queue.isEmpty();
    }

    /** After this, the candidate may sleep for as long as it is queued and the token is held. */
    synchronized void enqueue(Candidate candidate) {
        if (!candidate.isQueued) {
            candidate.isQueued = true;
            queue.add(candidate);
        }
    }

    void withdraw(Candidate candidate) {
        if (candidate.isQueued) {
            synchronized (this) {
                candidate.isQueued = false;
                queue.remove(candidate);
            }
        }
    }

    @CanIgnoreReturnValue
    private boolean wakeCandidate() {
        while (hasCandidates()) {
            Candidate next = dequeue();
            if (next != null && next.offerToken()) {
                return true;
            }
        }
        return false;
    }

    private synchronized @Nullable Candidate dequeue() {
        Candidate next = queue.poll();
        if (next != null) {
            next.isQueued = false;
        }
        return next;
    }
}
