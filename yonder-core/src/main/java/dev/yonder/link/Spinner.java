package dev.yonder.link;

/**
 * Decides how long to poll before sleeping. Polling saves the wake-up where the peer has a core of its own, and only
 * delays the peer where it has none; so each miss doubles the number of waits that skip it.
 *
 * <p>Used by one thread at a time.
 */
final class Spinner {
    private static final long SPIN_NANOS = 50_000;
    private static final int MAX_SKIPS = 1024;

    private int skipsLeft;
    private int skipsAfterMiss = 1;
    private boolean spinning;
    private long spinEnd;

    /** To be called after each poll that found nothing. Returns true to poll again, false to sleep. */
    boolean spin() {
        if (!spinning) {
            if (skipsLeft > 0) {
                skipsLeft--;
                return false;
            }
            spinning = true;
            spinEnd = System.nanoTime() + SPIN_NANOS;
        } else if (System.nanoTime() - spinEnd > 0) {
            spinning = false;
            skipsLeft = skipsAfterMiss;
            skipsAfterMiss = Math.min(2 * skipsAfterMiss, MAX_SKIPS);
            return false;
        }
        Thread.onSpinWait();
        return true;
    }

    /** To be called when what was waited for has come. */
    void arrived() {
        if (spinning) {
            spinning = false;
            skipsAfterMiss = Math.max(1, skipsAfterMiss / 2);
        }
    }
}
