package dev.yonder.bench.report;

/** What a target compares. */
public enum Metric {
    /** The median time of a call. */
    MEDIAN,
    /** The mean time of a call. */
    MEAN,
    /** Calls a second. */
    RATE,
    /** CPU time for each call. */
    CPU;

    /** Returns nanoseconds for each call, so that less is always better. */
    double cost(Figures figures) {
        return switch (this) {
            case MEDIAN -> figures.medianNanos();
            case MEAN -> figures.meanNanos();
            case RATE -> 1e9 / figures.callsPerSecond();
            case CPU -> figures.cpuNanos();
        };
    }

    String format(double cost) {
        return this == RATE ? Units.count(1e9 / cost) + "/s" : Units.time(cost);
    }
}
