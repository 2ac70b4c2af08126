package dev.yonder.bench.report;

/** A figure that must stay under a fixed bound. */
public record Limit(String what, double value, double bound, String unit, boolean met) {
    /** Judges a figure. */
    public static Limit of(String what, double value, double bound, String unit) {
        return new Limit(what, value, bound, unit, value < bound);
    }
}
