package dev.yonder.bench.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a call costs, over all rounds together.
 *
 * @param roundMediansNanos the median of each round, which shows how steady the machine was
 */
public record Figures(
        long calls,
        double medianNanos,
        double p99Nanos,
        double meanNanos,
        double callsPerSecond,
        double cpuNanos,
        double allocatedBytes,
        List<Long> roundMediansNanos) {

    /** Pools the calls of all laps. */
    public static Figures of(List<Sample> laps) {
        Map<Long, Long> all = new HashMap<>();
        laps.forEach(lap -> lap.latencies().forEach((nanos, count) -> all.merge(nanos, count, Long::sum)));
        long calls = count(all);
        double total = all.entrySet().stream()
                .mapToDouble(e -> (double) e.getKey() * e.getValue())
                .sum();
        return new Figures(
                calls,
                percentile(all, 50),
                percentile(all, 99),
                total / calls,
                calls * 1e9 / laps.stream().mapToDouble(Sample::elapsedNanos).sum(),
                laps.stream().mapToDouble(Sample::cpuNanos).sum() / calls,
                laps.stream().mapToDouble(Sample::allocatedBytes).sum() / calls,
                laps.stream().map(lap -> percentile(lap.latencies(), 50)).toList());
    }

    /** Returns the least latency that {@code percent} of the calls stay within. */
    private static long percentile(Map<Long, Long> latencies, int percent) {
        long rank = (count(latencies) * percent + 99) / 100;
        for (Map.Entry<Long, Long> entry : new TreeMap<>(latencies).entrySet()) {
            rank -= entry.getValue();
            if (rank <= 0) {
                return entry.getKey();
            }
        }
        throw new IllegalArgumentException("a lap has no calls");
    }

    private static long count(Map<Long, Long> latencies) {
        return latencies.values().stream().mapToLong(Long::longValue).sum();
    }
}
