package dev.yonder.bench.report;

import java.util.Map;

/**
 * One timed lap. CPU time and allocation are those of all the contender's processes.
 *
 * @param latencies how many calls took each number of nanoseconds
 */
public record Sample(Map<Long, Long> latencies, long elapsedNanos, long cpuNanos, long allocatedBytes) {}
