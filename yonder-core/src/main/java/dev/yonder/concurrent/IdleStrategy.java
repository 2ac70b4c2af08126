package dev.yonder.concurrent;

/**
 * Decides how long to poll before sleeping. Polling saves the wake-up where the peer has a core of its own. Where it
 * shares ours it needs the core first, so the later polls yield, and all of them do while that lets another thread run.
 * Each wait that is in vain doubles the number that go straight to sleep.
 *
 * <p>Used by one thread at a time.
 */
public final class IdleStrategy {
    private static final long SPIN_NANOS = 50_000;
    private static final long BEFORE_YIELDING = 8_000;

    /** A yield that takes longer than this has run another thread. */
    private static final long SWITCH_NANOS = 1_500;

    private static final int MAX_SKIPS = 1024;

    /** Reading the clock takes longer than polling shared memory. */
    private static final int POLLS_PER_LOOK = 8;

    private int skipsLeft;
    private int skipsAfterMiss = 1;
    private boolean spinning;
    private boolean sharesCore;
    private int blindPolls;
    private long start;

    /** For a wait on a thread of this process, which may well need this core: it yields from the first poll. */
    public static IdleStrategy yielding() {
        IdleStrategy strategy = new IdleStrategy();
        strategy.sharesCore = true;
        return strategy;
    }

    /** To be called after each poll that found nothing. Returns true to poll again, false to sleep. */
    public boolean spin() {
        if (blindPolls > 0) {
            blindPolls--;
            return true;
        }
        if (skipsLeft > 0) {
            skipsLeft--;
            return false;
        }
        long now = System.nanoTime();
        if (!spinning) {
            spinning = true;
            start = now;
        } else if (now - start > SPIN_NANOS) {
            spinning = false;
            skipsLeft = skipsAfterMiss;
            skipsAfterMiss = Math.min(2 * skipsAfterMiss, MAX_SKIPS);
            return false;
        }
        if ((sharesCore || now - start > BEFORE_YIELDING) && Yielding.pays(now)) {
            sharesCore = Yielding.yieldAt(now) - now > SWITCH_NANOS;
        } else {
            blindPolls = POLLS_PER_LOOK;
        }
        return true;
    }

    /** To be called when what was waited for has come. */
    public void reset() {
        if (spinning) {
            spinning = false;
            blindPolls = 0;
            skipsAfterMiss = Math.max(1, skipsAfterMiss / 2);
        }
    }
}
