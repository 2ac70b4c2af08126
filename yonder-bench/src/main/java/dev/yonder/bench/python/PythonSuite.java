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
import java.io.File;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Python clients. Yonder's, JPype's and Py4J's call Java; RPyC's and invisibles' can only call Python. */
public final class PythonSuite implements Suite {
    private static final List<String> PY4J = List.of("py4j-tcp");
    private static final List<String> OVER_TCP = List.of("py4j-tcp", "rpyc-tcp", "invisibles-tcp");
    private static final List<String> RIVALS = Stream.concat(
                    OVER_TCP.stream(), Stream.of("rpyc-unix", "invisibles-unix"))
            .toList();
    private static final List<String> YONDER = List.of("yonder-shm", "yonder-unix", "yonder-tcp");

    /** JPype reads a database through its DB-API module, or through JDBC's getters in a loop. */
    private static final List<String> JPYPE = List.of("jpype-getters", "jpype-dbapi");

    private static final List<Workload> WORKLOADS = List.of(
            call("small-call", "add(int, int)", 2, 0),
            call("get-array", "get 1.35 MB as a NumPy array", 5, 50),
            call("put-array", "pass a NumPy array of 1.35 MB", 5, 50),
            call("iterate", "iterate over 100,000 integers", 0, 50),
            table("records-frame", "100,000 records to a DataFrame", JPYPE.subList(0, 1)),
            table("fixed-records-frame", "the same, from a list that cannot change", JPYPE.subList(0, 1)),
            table("jdbc-frame", "query 100,000 rows into a DataFrame", JPYPE));

    private record Workload(String name, String title, List<String> rivals, List<Target> targets) {}

    /** A factor of 0 is no target. */
    private static Workload call(String name, String title, double overBest, double overPy4j) {
        List<Target> targets = Stream.of(
                        new Target("same host", "yonder-shm", RIVALS, Metric.MEDIAN, overBest),
                        new Target("tcp", "yonder-tcp", OVER_TCP, Metric.MEDIAN, overBest),
                        new Target("Py4J", "yonder-tcp", PY4J, Metric.MEDIAN, overPy4j))
                .filter(target -> target.factor() > 0)
                .toList();
        return new Workload(name, title, RIVALS, targets);
    }

    private static Workload table(String name, String title, List<String> rivals) {
        return new Workload(name, title, rivals, List.of(new Target("JPype", "yonder-shm", rivals, Metric.MEDIAN, 5)));
    }

    @Override
    public List<String> workloads() {
        return WORKLOADS.stream().map(Workload::name).toList();
    }

    @Override
    public List<String> peers() {
        return Stream.of(YONDER, RIVALS, JPYPE).flatMap(List::stream).toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Workload> workloads = WORKLOADS.stream()
                .filter(workload -> settings.wantsWorkload(workload.name)
                        && !contenders(lab, workload).isEmpty())
                .toList();
        progress.expect(workloads.size());
        try (Arena arena = new Arena(lab, progress, settings.effort())) {
            for (Workload workload : workloads) {
                progress.step(workload.name);
                Row.Heading heading = settings.heading("python", workload.name, workload.title);
                progress.finish(
                        Row.judged(heading, arena.race(workload.name, contenders(lab, workload)), workload.targets));
            }
        }
    }

    private static List<Contender> contenders(Lab lab, Workload workload) {
        return Stream.concat(YONDER.stream(), workload.rivals.stream())
                .filter(lab.settings()::wantsPeer)
                .map(name -> contender(lab, name))
                .toList();
    }

    private static Contender contender(Lab lab, String name) {
        if (JPYPE.contains(name)) {
            // Its JVM is inside the client, so it is given a home and a class path in place of an address.
            String java = lab.settings().jdk().home() + File.pathSeparator + System.getProperty("java.class.path");
            return new Contender(name, () -> List.of(python(lab, name, "call", name, java)));
        }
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
