package dev.yonder.dispatch;

/** Remembers whether a method tends to be over sooner than a thread could be woken. Races are harmless. */
public final class DurationEstimate {
    private static final long BRIEF_NANOS = 50_000;

    /** Reading the clock costs a tenth of a small call, so a method that has been brief is only sampled. */
    private static final int SAMPLE_EVERY = 8;

    private boolean brief;
    private int untimed;

    boolean isBrief() {
        return brief;
    }

    /** Whether the next run is to be timed. */
    boolean isDue() {
        return !brief || ++untimed >= SAMPLE_EVERY;
    }

    void record(long nanos) {
        brief = nanos < BRIEF_NANOS;
        untimed = 0;
    }
}
