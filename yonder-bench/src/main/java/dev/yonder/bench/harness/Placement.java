package dev.yonder.bench.harness;

import java.time.Duration;
import java.util.Locale;

/** Where, and beside what, both processes run. */
public enum Placement {
    /** Wherever the scheduler puts them. */
    FREE(Integer.MAX_VALUE, Duration.ZERO),
    /** On one core. */
    ONE_CORE(1, Duration.ZERO),
    /** On two cores, which they share with two busy threads. */
    BUSY(2, Duration.ZERO),
    /** Free, with a call every millisecond. */
    PACED(Integer.MAX_VALUE, Duration.ofMillis(1));

    final int cores;
    final Duration pause;

    Placement(int cores, Duration pause) {
        this.cores = cores;
        this.pause = pause;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
