package dev.yonder.bench.report;

import java.util.List;

/** One workload in one placement: what each contender took, and which targets that meets. */
public record Row(Heading heading, List<Result> results, List<Verdict> verdicts, List<Limit> limits) {

    /** Says what was measured. {@code workload} is the name for {@code --only}. */
    public record Heading(String suite, String workload, String title, String placement, String jdk) {}

    /** Judges the targets that the results bear on. */
    public static Row judged(Heading heading, List<Result> results, List<Target> targets) {
        List<Verdict> verdicts = targets.stream()
                .flatMap(target -> target.judge(results).stream())
                .toList();
        return new Row(heading, results, verdicts, List.of());
    }
}
