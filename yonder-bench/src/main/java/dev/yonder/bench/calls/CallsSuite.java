package dev.yonder.bench.calls;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Placement;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Yonder against Java RMI, Dirmi and gRPC. */
public final class CallsSuite implements Suite {
    static final String NAME = "calls";

    @Override
    public List<String> workloads() {
        return Stream.concat(Workload.ALL.stream().map(Workload::name), Stream.of(ColdStart.NAME, SpawnStart.NAME))
                .toList();
    }

    @Override
    public List<String> peers() {
        return Peer.ALL.stream().map(Peer::name).toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Peer> peers = Peer.ALL.stream()
                .filter(peer -> settings.wantsPeer(peer.name()))
                // gRPC needs many seconds to warm up, so a quick figure would wrong it.
                .filter(peer ->
                        !(peer.isGrpc() && settings.quick() && settings.peers().isEmpty()))
                .toList();
        List<Workload> workloads = Workload.ALL.stream()
                .filter(workload -> settings.wantsWorkload(workload.name()))
                .filter(workload -> peers.stream().anyMatch(workload::isPossibleWith)
                        && !workload.placements(settings).isEmpty())
                .toList();
        boolean free = settings.placements().isEmpty() || settings.placements().contains(Placement.FREE);
        boolean cold = free && settings.wantsWorkload(ColdStart.NAME);
        boolean spawn = free
                && settings.wantsWorkload(SpawnStart.NAME)
                && !(settings.quick() && settings.workloads().isEmpty());
        progress.expect(workloads.size() + (cold ? 1 : 0) + (spawn ? 1 : 0));

        Map<Jdk, List<Workload>> byJdk = workloads.stream()
                .collect(Collectors.groupingBy(
                        workload -> jdkFor(workload, peers, settings.jdk()), LinkedHashMap::new, Collectors.toList()));
        byJdk.forEach((jdk, group) -> {
            try (Arena arena = new Arena(lab, progress, settings.effort())) {
                group.forEach(workload -> race(workload, peers, jdk, arena, lab, progress));
            }
        });
        if (cold) {
            progress.step(ColdStart.NAME);
            progress.finish(new ColdStart(lab, progress)
                    .measure(peers.stream()
                            .filter(peer -> !peer.equals(Peer.POOLED))
                            .toList()));
        }
        if (spawn) {
            progress.step(SpawnStart.NAME);
            progress.keep(SpawnStart.measure(lab));
        }
    }

    /** A workload on which the JDK cripples one peer moves to JDK 25, for every peer alike. */
    private static Jdk jdkFor(Workload workload, List<Peer> peers, Jdk chosen) {
        return peers.stream().anyMatch(peer -> workload.cripples(peer, chosen))
                ? Jdk.find25().orElse(chosen)
                : chosen;
    }

    private static void race(Workload workload, List<Peer> peers, Jdk jdk, Arena arena, Lab lab, Progress progress) {
        progress.step(workload.name());
        List<Contender> contenders = peers.stream()
                .filter(peer -> workload.isPossibleWith(peer) && !workload.cripples(peer, jdk))
                .map(peer -> peer.contender(lab, jdk))
                .toList();
        List<Result> crippled = peers.stream()
                .filter(peer -> workload.cripples(peer, jdk))
                .map(peer ->
                        Result.failed(peer.name(), "it needs a JDK newer than " + jdk.feature() + "; set JAVA25_HOME"))
                .toList();
        arena.race(workload.name(), workload.placements(lab.settings()), contenders)
                .forEach((placement, results) -> {
                    Row.Heading heading = new Row.Heading(
                            NAME, workload.name(), workload.title(), placement.toString(), jdk.version());
                    List<Result> all =
                            Stream.concat(results.stream(), crippled.stream()).toList();
                    progress.finish(Row.judged(heading, all, workload.targets(placement)));
                });
    }
}
