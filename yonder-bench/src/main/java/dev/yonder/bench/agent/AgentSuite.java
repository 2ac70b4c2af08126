package dev.yonder.bench.agent;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.ChildFailure;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Counts;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Sample;
import dev.yonder.bench.report.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the same work in JVMs without and with the agent. It needs the packaged benchmark, whose jar is an agent. */
public final class AgentSuite implements Suite {
    static final String JSOUP = "jsoup";
    static final String GSON = "gson";
    static final String LUCENE = "lucene";
    static final String PLAIN = "no-agent";

    /** Holds a proxy, but of none of the library's classes. */
    static final String AGENT = "agent";

    /** Holds proxies of the classes that the work uses most. */
    static final String PROXIES = "agent-proxies";

    private static final String START = "spring-start";
    private static final String PACKAGE = "dev.yonder.bench.agent.";

    private static final Map<String, String> TITLES = Map.of(
            JSOUP, "parse a page, select from it and print it",
            GSON, "parse a JSON tree, walk it and print it",
            LUCENE, "index 200 documents and search them",
            START, "start a Spring Boot web application");

    @Override
    public List<String> workloads() {
        return List.of(GSON, LUCENE, JSOUP, START);
    }

    @Override
    public List<String> peers() {
        return List.of(PLAIN, AGENT, PROXIES);
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<String> peers = peers().stream().filter(settings::wantsPeer).toList();
        List<String> workloads = workloads().stream()
                .filter(workload -> settings.wantsWorkload(workload) && !peers.isEmpty())
                .toList();
        progress.expect(workloads.size());
        for (String workload : workloads) {
            progress.step(workload);
            List<Target> targets = workload.equals(START)
                    ? List.of(within(AGENT, 1.15))
                    : List.of(within(AGENT, 1.03), within(PROXIES, 1.25));
            progress.finish(Row.judged(
                    settings.heading("agent", workload, TITLES.getOrDefault(workload, workload)),
                    workload.equals(START) ? starts(lab, peers) : race(lab, progress, workload, peers),
                    targets));
        }
    }

    private static Target within(String peer, double factor) {
        return new Target(peer, peer, List.of(PLAIN), Metric.MEDIAN, 1 / factor);
    }

    private static List<Result> race(Lab lab, Progress progress, String workload, List<String> peers) {
        try (Arena arena = new Arena(lab, progress, lab.settings().effort())) {
            return arena.race(
                    workload,
                    peers.stream()
                            .map(peer -> new Contender(
                                    peer, () -> List.of(start(lab, peer, Lab.STEADY_HEAP, "LibraryMain"))))
                            .toList());
        }
    }

    /** The first round fills the system's file cache, and is not counted. */
    private static List<Result> starts(Lab lab, List<String> peers) {
        Map<String, List<Sample>> samples = new LinkedHashMap<>();
        for (int round = 0; round <= lab.settings().effort().rounds(); round++) {
            for (String peer :
                    peers.stream().filter(name -> !name.equals(PROXIES)).toList()) {
                long started = System.nanoTime();
                try (Child application = start(lab, peer, List.of(), "SpringMain")) {
                    application.reply();
                    long elapsed = System.nanoTime() - started;
                    Counts nothing = new Counts(Map.of());
                    Sample sample = new Sample(
                            Map.of(elapsed, 1L),
                            elapsed,
                            application.cpu().since(nothing),
                            application.allocated().since(nothing));
                    if (round > 0) {
                        samples.computeIfAbsent(peer, first -> new ArrayList<>())
                                .add(sample);
                    }
                } catch (ChildFailure e) {
                    return List.of(Result.failed(peer, e.getMessage()));
                }
            }
        }
        return samples.entrySet().stream()
                .map(ofPeer -> Result.of(ofPeer.getKey(), Figures.of(ofPeer.getValue())))
                .toList();
    }

    /** The libraries stay in jars of their own, as they are in a program. The build lists those. */
    private static Child start(Lab lab, String peer, List<String> flags, String main) {
        Path jar = Path.of(System.getProperty("java.class.path"));
        String libraries;
        try {
            libraries = Files.readString(jar.resolveSibling("libraries.classpath"));
        } catch (IOException e) {
            throw new ChildFailure("the agent suite runs only from the benchmark's jar; use ./yonder bench agent");
        }
        Stream<String> agent = peer.equals(PLAIN) ? Stream.empty() : Stream.of("-javaagent:" + jar);
        return lab.java(
                peer,
                lab.settings().jdk(),
                Stream.concat(flags.stream(), agent).toList(),
                libraries + File.pathSeparator + jar,
                PACKAGE + main,
                peer);
    }
}
