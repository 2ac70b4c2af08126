package dev.yonder.bench.report;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The report as text. */
public final class Tables {
    private Tables() {}

    /** Returns one row's figures. */
    public static String of(Row row) {
        Row.Heading heading = row.heading();
        Grid grid = new Grid(1);
        grid.add("", "median", "p99", "mean", "calls/s", "CPU/call", "alloc/call", "medians of the rounds");
        StringBuilder failures = new StringBuilder();
        for (Result result : row.results()) {
            Figures figures = result.figures();
            if (figures == null) {
                failures.append("  %s is missing: %s\n".formatted(result.peer(), result.failure()));
            } else {
                grid.add(
                        result.peer(),
                        Units.time(figures.medianNanos()),
                        Units.time(figures.p99Nanos()),
                        Units.time(figures.meanNanos()),
                        Units.count(figures.callsPerSecond()),
                        Units.time(figures.cpuNanos()),
                        figures.allocatedBytes() == 0 ? "-" : Units.bytes(figures.allocatedBytes()),
                        Units.time(Collections.min(figures.roundMediansNanos())) + " to "
                                + Units.time(Collections.max(figures.roundMediansNanos())));
            }
        }
        return "%s: %s (%s, JDK %s)\n%s%s"
                .formatted(heading.workload(), heading.title(), heading.placement(), heading.jdk(), grid, failures);
    }

    /** Returns every target and limit, and whether it is met. */
    public static String summary(Report report) {
        return verdicts(report.rows()) + limits(report.rows()) + report.machine();
    }

    private static String verdicts(List<Row> rows) {
        List<Verdict> all =
                rows.stream().flatMap(row -> row.verdicts().stream()).toList();
        if (all.isEmpty()) {
            return "";
        }
        Grid grid = new Grid(5);
        grid.add("workload", "placement", "scope", "by", "best peer", "theirs", "ours", "ratio", "target", "");
        for (Row row : rows) {
            for (Verdict verdict : row.verdicts()) {
                grid.add(
                        row.heading().workload(),
                        row.heading().placement(),
                        verdict.scope(),
                        verdict.metric().name().toLowerCase(Locale.ROOT),
                        verdict.best() + (verdict.absent().isEmpty() ? "" : "*"),
                        verdict.metric().format(verdict.bestNanos()),
                        verdict.metric().format(verdict.oursNanos()),
                        Units.number(verdict.ratio()) + "x",
                        Units.number(verdict.target()) + "x",
                        outcome(verdict.met()));
            }
        }
        boolean partial = all.stream().anyMatch(verdict -> !verdict.absent().isEmpty());
        return "Targets: %d of %d met. A ratio says how many times better Yonder is than the best peer.\n%s%s\n"
                .formatted(
                        all.stream().filter(Verdict::met).count(),
                        all.size(),
                        grid,
                        partial ? "  * the best of those that ran; others failed or were left out\n" : "");
    }

    private static String limits(List<Row> rows) {
        Grid grid = new Grid(2);
        for (Row row : rows) {
            for (Limit limit : row.limits()) {
                grid.add(
                        row.heading().workload(),
                        limit.what(),
                        Units.number(limit.value()) + limit.unit(),
                        "under " + Units.number(limit.bound()) + limit.unit(),
                        outcome(limit.met()));
            }
        }
        return grid.toString().isEmpty() ? "" : "Limits\n" + grid + "\n";
    }

    private static String outcome(boolean met) {
        return met ? "met" : "MISSED";
    }
}
