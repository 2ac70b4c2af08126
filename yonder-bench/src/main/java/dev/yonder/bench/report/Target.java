package dev.yonder.bench.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How many times better than the best of its rivals one contender must be. "Within 1.5x" is a factor of 1/1.5.
 */
public record Target(String scope, String ours, List<String> rivals, Metric metric, double factor) {
    /** Compares, unless ours or every rival has no figures. */
    Optional<Verdict> judge(List<Result> results) {
        Map<String, Double> costs = new HashMap<>();
        for (Result result : results) {
            Figures figures = result.figures();
            if (figures != null) {
                costs.put(result.peer(), metric.cost(figures));
            }
        }
        Double own = costs.get(ours);
        if (own == null) {
            return Optional.empty();
        }
        List<String> absent =
                rivals.stream().filter(rival -> !costs.containsKey(rival)).toList();
        return costs.entrySet().stream()
                .filter(entry -> rivals.contains(entry.getKey()))
                .min(Map.Entry.comparingByValue())
                .map(best -> {
                    double ratio = best.getValue() / own;
                    return new Verdict(
                            scope,
                            metric,
                            ours,
                            own,
                            best.getKey(),
                            best.getValue(),
                            ratio,
                            factor,
                            ratio >= factor,
                            absent);
                });
    }
}
