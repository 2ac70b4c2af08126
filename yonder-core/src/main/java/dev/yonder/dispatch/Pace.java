package dev.yonder.dispatch;

/** Remembers whether a method tends to be over sooner than a thread could be woken. Races are harmless. */
public final class Pace {
    private static final long BRIEF_NANOS = 50_000;

    /** Reading the clock costs a tenth of a small call, so a method that has been brief is only sampled. */
    private static final int SAMPLE_EVERY = 8;

    private boolean brief;
    private int untimed;

    boolean isBrief() {
        return brief;
    }

    void run(Job job) {
        if (brief && ++untimed < SAMPLE_EVERY) {
            job.call().run(job);
            return;
        }
        long start = System.nanoTime();
        job.call().run(job);
        brief = System.nanoTime() - start < BRIEF_NANOS;
        untimed = 0;
    }
}
