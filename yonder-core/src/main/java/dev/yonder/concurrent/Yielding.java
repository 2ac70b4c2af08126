package dev.yonder.concurrent;

import java.util.concurrent.TimeUnit;

/**
 * Gives the core to another thread without going to sleep, which costs a fraction of being woken. Beside a thread that
 * never waits, though, each yield loses a whole time slice; after one such the process does not yield for a while.
 */
public final class Yielding {
    private static final long TIME_SLICE = TimeUnit.MICROSECONDS.toNanos(700);
    private static final long SHORTEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(512);

    /** Slices that are lost this soon after a pause show a busy neighbour, and not just a garbage collection. */
    private static final long RELAPSE = TimeUnit.MILLISECONDS.toNanos(10);

    private static volatile long pausedUntil = System.nanoTime() - RELAPSE;
    private static volatile long pause = SHORTEST_PAUSE;

    private Yielding() {}

    public static boolean pays(long now) {
        return now - pausedUntil > 0;
    }

    /** Yields, and returns the time afterwards. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it but speed.
    public static long yieldAt(long before) {
        Thread.yield();
        long after = System.nanoTime();
        long resumed = pausedUntil;
        if (after - before > TIME_SLICE && before - resumed > 0) {
            long next = before - resumed < RELAPSE ? Math.min(4 * pause, LONGEST_PAUSE) : SHORTEST_PAUSE;
            pause = next;
            // To a thread that yields, a peer that does not is a busy neighbour, so two processes could keep each
            // other paused for ever. They share the clock, and this makes their pauses end together.
            pausedUntil = after + next - Math.floorMod(after, next);
        }
        return after;
    }
}
