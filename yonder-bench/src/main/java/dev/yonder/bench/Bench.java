package dev.yonder.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.bench.agent.AgentSuite;
import dev.yonder.bench.batching.BatchingSuite;
import dev.yonder.bench.calls.CallsSuite;
import dev.yonder.bench.env.EnvSuite;
import dev.yonder.bench.harness.ChildFailure;
import dev.yonder.bench.harness.Effort;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Linux;
import dev.yonder.bench.harness.Placement;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.python.PythonSuite;
import dev.yonder.bench.report.Chart;
import dev.yonder.bench.report.Report;
import dev.yonder.bench.report.Tables;
import dev.yonder.bench.scale.ScaleSuite;
import dev.yonder.bench.wide.WideSuite;
import dev.yonder.bench.workers.WorkersSuite;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
@Command(
        name = "yonder bench",
        description = "Times Yonder against its peers, in separate processes and interleaved rounds.",
        footer = "%nExits with 1 if a contender hung, died or gave a wrong result. A missed target is only reported.",
        sortOptions = false,
        usageHelpWidth = 110)
public final class Bench implements Callable<Integer> {
    private static final Map<String, Suite> SUITES = suites();

    @Parameters(
            paramLabel = "SUITE",
            description = "calls (the default), batching, env, python, wide, scale, workers, agent, or all.")
    private List<String> suiteNames = List.of("calls");

    @Option(names = "--quick", description = "Take a first look, with little warm-up and no gRPC or spawn.")
    private boolean quick;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "WORKLOAD",
            description = "Run these workloads; * matches anything.")
    private List<String> only = List.of();

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "PEER",
            description = "Run these contenders, such as yonder-shm,dirmi-*.")
    private List<String> peers = List.of();

    @Option(names = "--placement", split = ",", paramLabel = "PLACE", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Placement> placements = List.of();

    @Option(names = "--list", description = "List the workloads and contenders.")
    private boolean list;

    @Option(names = "--rounds", paramLabel = "N", description = "The number of rounds.")
    private @Nullable Integer rounds;

    @Option(names = "--lap", paramLabel = "MS", description = "The length of a contender's turn in a round.")
    private @Nullable Integer lap;

    @Option(names = "--warm-up", paramLabel = "MS", description = "The longest warm-up for each figure.")
    private @Nullable Integer warmUp;

    @Option(names = "--jdk", paramLabel = "HOME", description = "The JDK of the measured processes.")
    private Path jdk = Path.of(System.getProperty("java.home"));

    @Option(
            names = {"-J", "--jvm"},
            paramLabel = "FLAG",
            description = "A flag for the measured JVMs. {name} in it stands for the process.")
    private List<String> jvmFlags = List.of();

    @Option(names = "--python", paramLabel = "PATH", description = "A Python that has unienv; by default the build's.")
    private Path python = Path.of(System.getProperty("yonder.home", "."), "target/venv/bin/python");

    @Option(names = "--json", paramLabel = "FILE", description = "Save the report.")
    private @Nullable Path json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    private boolean help;

    @Option(names = "--chart", paramLabel = "FILE.svg", description = "Draw the calls suite's ratios and targets.")
    private @Nullable Path chart;

    @Option(names = "--read", paramLabel = "FILE", description = "Measure nothing: show, or draw, a saved report.")
    private @Nullable Path saved;

    private final PrintWriter out;
    private final String command;

    private Bench(PrintWriter out, String command) {
        this.out = out;
        this.command = command;
    }

    /** Runs the command. */
    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        return new CommandLine(new Bench(out, ("./yonder bench " + String.join(" ", arguments)).strip()))
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    if (!(failure instanceof IllegalArgumentException
                            || failure instanceof ChildFailure
                            || failure instanceof IOException)) {
                        throw failure;
                    }
                    line.getErr()
                            .println("yonder bench: "
                                    + (failure instanceof IOException ? failure : failure.getMessage()));
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments);
    }

    @Override
    public Integer call() throws IOException {
        if (list) {
            SUITES.forEach((name, suite) -> out.printf(
                    "%s%n  workloads: %s%n  peers: %s%n",
                    name, String.join(" ", suite.workloads()), String.join(" ", suite.peers())));
            return 0;
        }
        Report report = saved == null ? measure() : Report.read(saved);
        out.println(Tables.summary(report));
        if (json != null) {
            report.write(json);
        }
        if (chart != null) {
            Files.writeString(chart, Chart.of(report));
        }
        return report.hasFailures() ? 1 : 0;
    }

    private static Map<String, Suite> suites() {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("calls", new CallsSuite());
        suites.put("batching", new BatchingSuite());
        suites.put("env", new EnvSuite());
        suites.put("python", new PythonSuite());
        suites.put("wide", new WideSuite());
        suites.put("scale", new ScaleSuite());
        suites.put("workers", new WorkersSuite());
        suites.put("agent", new AgentSuite());
        return suites;
    }

    private Report measure() throws IOException {
        Stream.of(json, chart).filter(Objects::nonNull).forEach(Bench::requireWritable);
        List<String> names = suiteNames.contains("all") ? List.copyOf(SUITES.keySet()) : suiteNames;
        requireKnown("suite", names, SUITES.keySet());
        List<Suite> suites = names.stream()
                .flatMap(name -> Stream.ofNullable(SUITES.get(name)))
                .toList();
        requireKnown(
                "workload",
                only,
                suites.stream().flatMap(suite -> suite.workloads().stream()).toList());
        requireKnown(
                "peer",
                peers,
                suites.stream()
                        .flatMap(suite -> suite.peers().stream())
                        .distinct()
                        .toList());

        Progress progress = new Progress(out, Linux.errorsGoToTerminal());
        try (Lab lab = new Lab(new Settings(quick, effort(), only, peers, placements, Jdk.at(jdk), jvmFlags, python))) {
            suites.forEach(suite -> suite.run(lab, progress));
        }
        if (progress.rows().isEmpty()) {
            throw new IllegalArgumentException("the filters leave nothing to run; see --list");
        }
        String machine = "%s, %d cores, Linux %s"
                .formatted(
                        Linux.field("cpuinfo", "model name").orElse(System.getProperty("os.arch")),
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.version"));
        return new Report(command, Instant.now().toString(), machine, progress.rows());
    }

    private Effort effort() {
        Effort usual = quick ? Effort.QUICK : Effort.FULL;
        return new Effort(
                warmUp == null ? usual.warmUp() : Duration.ofMillis(positive("--warm-up", warmUp)),
                rounds == null ? usual.rounds() : positive("--rounds", rounds),
                lap == null ? usual.lap() : Duration.ofMillis(positive("--lap", lap)));
    }

    private static void requireWritable(Path file) {
        Path directory = file.toAbsolutePath().getParent();
        if (directory == null || !Files.isWritable(directory) || Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " cannot be written; name a file in a directory that exists");
        }
    }

    private static int positive(String option, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(option + " must be positive, but is " + value);
        }
        return value;
    }

    private static void requireKnown(String kind, List<String> words, Collection<String> known) {
        for (String word : words) {
            if (known.stream().noneMatch(name -> Settings.matches(word, name))) {
                throw new IllegalArgumentException(
                        "no %s is named %s; choose from %s".formatted(kind, word, String.join(", ", known)));
            }
        }
    }
}
