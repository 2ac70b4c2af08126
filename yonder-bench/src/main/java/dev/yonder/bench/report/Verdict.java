package dev.yonder.bench.report;

import java.util.List;

/**
 * A target, judged.
 *
 * @param ratio how many times better ours is than the best rival
 * @param absent rivals that failed or were left out, and might have been better
 */
public record Verdict(
        String scope,
        Metric metric,
        String ours,
        double oursNanos,
        String best,
        double bestNanos,
        double ratio,
        double target,
        boolean met,
        List<String> absent) {}
