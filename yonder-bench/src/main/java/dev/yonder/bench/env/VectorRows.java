package dev.yonder.bench.env;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Target;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Vector envs that Python steps. In the cart-pole's rows a "call" is one real step of one copy. The CPU time of
 * {@code yonder-gym} is Python's alone.
 */
final class VectorRows {
    private static final String OURS = "yonder-gym";
    private static final String ENVPOOL = "envpool";
    private static final String SYNC = "gymnasium-sync";
    private static final String NUMPY = "gymnasium-numpy";
    static final List<String> PEERS = List.of(OURS, ENVPOOL, SYNC, NUMPY);

    private static final List<Workload> WORKLOADS = List.of(
            cartPole(1, "CartPole, 1 copy", SYNC, 1),
            cartPole(64, "CartPole, 64 copies", ENVPOOL, 2),
            cartPole(1024, "CartPole, 1,024 copies", ENVPOOL, 4),
            new Workload(
                    "batch-1024", "CartPole, 1,024 rows of one BatchEnv", List.of(OURS, NUMPY), realSteps(NUMPY, 2)),
            new Workload("waiting-8", "8 copies that each wait 50 ms", List.of(OURS), List.of()));

    private record Workload(String name, String title, List<String> peers, List<Target> targets) {}

    private VectorRows() {}

    static Stream<String> workloads() {
        return WORKLOADS.stream().map(Workload::name);
    }

    /** Returns how many rows {@link #run} will finish. */
    static int count(Settings settings) {
        return wanted(settings).size();
    }

    static void run(Lab lab, Progress progress, String suite) {
        Settings settings = lab.settings();
        for (Workload workload : wanted(settings)) {
            List<Contender> contenders = workload.peers.stream()
                    .filter(settings::wantsPeer)
                    .map(peer -> new Contender(peer, () -> List.of(start(lab, peer))))
                    .toList();
            progress.step(workload.name);
            // An arena for each, so that no JVM or thread pool is left from the row before.
            try (Arena arena = new Arena(lab, progress, settings.effort())) {
                Row.Heading heading = settings.heading(suite, workload.name, workload.title);
                progress.finish(Row.judged(heading, arena.race(workload.name, contenders), workload.targets));
            }
        }
    }

    private static List<Workload> wanted(Settings settings) {
        return WORKLOADS.stream()
                .filter(workload -> settings.wantsWorkload(workload.name)
                        && workload.peers.stream().anyMatch(settings::wantsPeer))
                .toList();
    }

    private static Workload cartPole(int copies, String title, String rival, double factor) {
        return new Workload("cartpole-" + copies, title, PEERS, realSteps(rival, factor));
    }

    private static List<Target> realSteps(String rival, double factor) {
        return List.of(new Target("real steps", OURS, List.of(rival), Metric.RATE, factor));
    }

    private static Child start(Lab lab, String peer) {
        Path home = Path.of(System.getProperty("yonder.home", ".")).toAbsolutePath();
        Path python = lab.settings().python();
        if (peer.equals(ENVPOOL)) {
            lab.prepare("python3", home.resolve("tools/in_venv.py").toString(), "--for", ENVPOOL);
            python = home.resolve("target/venv-envpool/bin/python");
        } else if (peer.equals(OURS)) {
            // This builds the jar that Python starts.
            lab.prepare(home.resolve("yonder").toString(), "--help");
        }
        URL script = Objects.requireNonNull(VectorRows.class.getResource("vector.py"));
        return lab.python(peer, python, script, peer, home.toString(), System.getProperty("java.class.path"));
    }
}
