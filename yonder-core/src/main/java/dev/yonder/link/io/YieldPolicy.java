package dev.yonder.link.io;

import dev.yonder.concurrent.Yielding;
import java.util.concurrent.TimeUnit;

/**
 * Lets several callers of one link take turns on a core. Parking and being woken costs each of them several times what
 * the call does, so for a short while they yield instead. Where calls are slow, that only wastes time; it is then given
 * up for five times as long as was wasted.
 */
final class YieldPolicy {
    private static final long PATIENCE = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long PATIENCE_PER_CALL = TimeUnit.MICROSECONDS.toNanos(15);
    private static final long LONGEST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(2);
    private static final int PENALTY = 5;

    private volatile long pausedUntil = System.nanoTime();

    /** Gives the core to another thread, unless a caller that has waited {@code since} then should rather sleep. */
    boolean yieldTurn(long since, long laterWaiters) {
        long now = System.nanoTime();
        long patience = Math.min(PATIENCE + laterWaiters * PATIENCE_PER_CALL, LONGEST_PATIENCE);
        if (now - pausedUntil <= 0 || !Yielding.pays(now)) {
            return false;
        }
        if (now - since <= patience) {
            Yielding.yieldAt(now);
            return true;
        }
        pausedUntil = now + PENALTY * patience;
        return false;
    }
}
