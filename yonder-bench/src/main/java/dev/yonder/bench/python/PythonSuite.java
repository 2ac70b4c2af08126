package dev.yonder.bench.python;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Target;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Python clients. Yonder's and Py4J's call Java; RPyC's and invisibles' can only call Python. */
public final class PythonSuite implements Suite {
    private static final List<String> PY4J = List.of("py4j-tcp");
    private static final List<String> OVER_TCP = List.of("py4j-tcp", "rpyc-tcp", "invisibles-tcp");
    private static final List<String> RIVALS = Stream.concat(
                    OVER_TCP.stream(), Stream.of("rpyc-unix", "invisibles-unix"))
            .toList();
    private static final List<Workload> WORKLOADS = List.of(
            new Workload("small-call", "add(int, int)", 2, 0),
            new Workload("get-array", "get 1.35 MB as a NumPy array", 5, 50),
            new Workload("put-array", "pass a NumPy array of 1.35 MB", 5, 50),
            new Workload("iterate", "iterate over 100,000 integers", 0, 50));

    /** A factor of 0 is no target. */
    private record Workload(String name, String title, double overBest, double overPy4j) {
        List<Target> targets() {
            return Stream.of(
                            new Target("same host", "yonder-shm", RIVALS, Metric.MEDIAN, overBest),
                            new Target("tcp", "yonder-tcp", OVER_TCP, Metric.MEDIAN, overBest),
                            new Target("Py4J", "yonder-tcp", PY4J, Metric.MEDIAN, overPy4j))
                    .filter(target -> target.factor() > 0)
                    .toList();
        }
    }

    @Override
    public List<String> workloads() {
        return WORKLOADS.stream().map(Workload::name).toList();
    }

    @Override
    public List<String> peers() {
        return Stream.concat(Stream.of("yonder-shm", "yonder-unix", "yonder-tcp"), RIVALS.stream())
                .toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Contender> contenders = peers().stream()
                .filter(settings::wantsPeer)
                .map(name -> contender(lab, name))
                .toList();
        List<Workload> workloads = WORKLOADS.stream()
                .filter(workload -> !contenders.isEmpty() && settings.wantsWorkload(workload.name))
                .toList();
        progress.expect(workloads.size());
        try (Arena arena = new Arena(lab, progress, settings.effort())) {
            for (Workload workload : workloads) {
                progress.step(workload.name);
                Row.Heading heading = settings.heading("python", workload.name, workload.title);
                progress.finish(Row.judged(heading, arena.race(workload.name, contenders), workload.targets()));
            }
        }
    }

    private static Contender contender(Lab lab, String name) {
        String[] parts = name.split("-", 2);
        String library = parts[0];
        boolean servesFromJava = library.equals("yonder") || library.equals("py4j");
        return Contender.pair(
                name,
                () -> servesFromJava
                        ? lab.java(
                                name + "-server",
                                lab.settings().jdk(),
                                PythonMain.class,
                                library,
                                lab.address(parts[1]))
                        : python(lab, name + "-server", "serve", library, lab.address(parts[1])),
                address -> python(lab, name + "-client", "call", library, address));
    }

    private static Child python(Lab lab, String name, String role, String library, String address) {
        URL script = Objects.requireNonNull(PythonSuite.class.getResource("peers.py"));
        Path source = Path.of(System.getProperty("yonder.home", "."), "python", "src");
        return lab.python(name, script, role, library, address, source.toString());
    }
}
