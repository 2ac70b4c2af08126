package dev.yonder.link.io;

import dev.yonder.concurrent.Yielding;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets several callers of one link take turns on a core. Parking and being woken costs each of them several times what
 * the call does, so for a short while they yield instead, and leave the write to the last of those that have just had
 * their replies. Where calls are slow, that only wastes time; it is then given up for
 * five times as long as was wasted.
 *
 * <p>All of this is a hint. A caller flushes before it sleeps, whatever it was told here.
 */
final class YieldPolicy {
    private static final long PATIENCE = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long PATIENCE_PER_CALL = TimeUnit.MICROSECONDS.toNanos(15);
    private static final long LONGEST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(2);
    private static final int PENALTY = 5;

    /** Waiters that another thread has given their message, and that have not run since. */
    private final AtomicInteger served = new AtomicInteger();

    private volatile long pausedUntil = System.nanoTime();

    void served() {
        served.incrementAndGet();
    }

    void resumed() {
        served.decrementAndGet();
    }

    /** Whether other callers are about to run, and likely to send. */
    boolean othersAreDue() {
        return served.get() > 0 && takesTurns(System.nanoTime());
    }

    /** Gives the core to another thread, unless a caller that has waited {@code since} then should rather sleep. */
    boolean yieldTurn(long since, long laterWaiters) {
        long now = System.nanoTime();
        long patience = Math.min(PATIENCE + laterWaiters * PATIENCE_PER_CALL, LONGEST_PATIENCE);
        if (!takesTurns(now)) {
            return false;
        }
        if (now - since <= patience) {
            Yielding.yieldAt(now);
            return true;
        }
        pausedUntil = now + PENALTY * patience;
        return false;
    }

    private boolean takesTurns(long now) {
        return now - pausedUntil > 0 && Yielding.pays(now);
    }
}
