package dev.yonder.bench.wide;

import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Grid;
import dev.yonder.bench.report.Limit;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How one feature's cost for each unit changes with its size. If the cost is linear, it never rises. */
final class Growth {
    /** Caches alone make a unit of something large dearer, but not by this much. */
    private static final double TOLERATED = 2;

    private record Cost(double nanos, double bytes) {}

    private final Feature feature;
    private final Grid grid = new Grid(0);
    private final Map<String, Cost> previous = new HashMap<>();
    private final Map<String, Limit> worst = new LinkedHashMap<>();

    Growth(Feature feature, List<Way> ways) {
        this.feature = feature;
        grid.add(Stream.concat(Stream.of("size"), ways.stream().flatMap(way -> Stream.of("", way.toString(), "")))
                .toArray(String[]::new));
    }

    /** Takes the results of the next larger size, in the order of the ways. */
    void add(int size, List<Result> results) {
        List<String> cells = new ArrayList<>(List.of(Units.count(size)));
        for (Result result : results) {
            Figures figures = result.figures();
            if (figures == null) {
                cells.addAll(List.of("|", "failed", ""));
                continue;
            }
            // Each of many clients waits for the others, so there a unit's cost is the time between any two calls.
            Cost cost = feature.name().equals("clients")
                    ? new Cost(1e9 / figures.callsPerSecond(), figures.allocatedBytes())
                    : new Cost(figures.medianNanos() / size, figures.allocatedBytes() / size);
            Cost smaller = previous.put(result.peer(), cost);
            String where = result.peer() + " at " + Units.count(size);
            cells.add("|");
            cells.add(
                    (smaller == null ? "" : judge("time", where, cost.nanos / smaller.nanos)) + Units.time(cost.nanos));
            cells.add((smaller == null ? "" : judge("allocation", where, cost.bytes / Math.max(1, smaller.bytes)))
                    + Units.bytes(cost.bytes));
        }
        grid.add(cells.toArray(String[]::new));
    }

    /** Returns the steepest rise in time, and in allocation. */
    List<Limit> limits() {
        return List.copyOf(worst.values());
    }

    private String judge(String what, String where, double rise) {
        Limit limit =
                Limit.of("%s per %s, steepest rise: %s".formatted(what, feature.unit(), where), rise, TOLERATED, "x");
        worst.merge(what, limit, (a, b) -> a.value() >= b.value() ? a : b);
        return limit.met() ? "" : "! ";
    }

    @Override
    public String toString() {
        return "%s: %s. Time and allocation per %s; ! marks a doubling\n%s"
                .formatted(feature.name(), feature.title(), feature.unit(), grid);
    }
}
