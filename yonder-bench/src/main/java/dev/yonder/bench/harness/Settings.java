package dev.yonder.bench.harness;

import dev.yonder.bench.report.Row;
import java.nio.file.Path;
import java.util.List;

/** What the user asked for. An empty filter lets everything through. */
public record Settings(
        boolean quick,
        Effort effort,
        List<String> workloads,
        List<String> peers,
        List<Placement> placements,
        Jdk jdk,
        List<String> jvmFlags,
        Path python) {

    /** Returns whether to run a workload. */
    public boolean wantsWorkload(String name) {
        return passes(workloads, name);
    }

    /** Returns whether to run a contender. */
    public boolean wantsPeer(String name) {
        return passes(peers, name);
    }

    /** Names a row that was measured in the free placement, on the chosen JDK. */
    public Row.Heading heading(String suite, String workload, String title) {
        return new Row.Heading(suite, workload, title, Placement.FREE.toString(), jdk.version());
    }

    /** Returns whether a filter's word stands for {@code name}: {@code *} in it matches anything. */
    public static boolean matches(String word, String name) {
        return name.matches("\\Q" + word.replace("*", "\\E.*\\Q") + "\\E");
    }

    private static boolean passes(List<String> filter, String name) {
        return filter.isEmpty() || filter.stream().anyMatch(word -> matches(word, name));
    }
}
