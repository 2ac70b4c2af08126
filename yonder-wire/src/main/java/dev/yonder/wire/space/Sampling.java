package dev.yonder.wire.space;

import java.util.random.RandomGenerator;

/** Random numbers between inclusive limits. */
final class Sampling {
    private Sampling() {}

    static long integer(long low, long high, RandomGenerator random) {
        if (high < Long.MAX_VALUE) {
            return random.nextLong(low, high + 1);
        }
        return low > Long.MIN_VALUE ? random.nextLong(low - 1, high) + 1 : random.nextLong();
    }

    /** Uniform between finite limits, exponential beyond a single one, and normal with none. */
    static double real(double low, double high, RandomGenerator random) {
        if (low == high) {
            return low;
        }
        if (Double.isInfinite(low)) {
            return Double.isInfinite(high) ? random.nextGaussian() : high - random.nextExponential();
        }
        if (Double.isInfinite(high)) {
            return low + random.nextExponential();
        }
        // Weighing the ends cannot overflow, as high - low can.
        double share = random.nextDouble();
        return Math.max(low, Math.min(high, low * (1 - share) + high * share));
    }
}
