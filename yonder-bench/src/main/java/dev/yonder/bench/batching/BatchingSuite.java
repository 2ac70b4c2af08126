package dev.yonder.bench.batching;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Limit;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Target;
import dev.yonder.bench.report.Units;
import java.util.List;
import java.util.stream.Stream;

/** Yonder's one-way calls and chains against Dirmi's batches. */
public final class BatchingSuite implements Suite {
    private static final String NAME = "batching";

    /** One-way calls need to be no faster than this, however fast Dirmi's are. */
    private static final double ENOUGH_PER_SECOND = 5e6;

    @Override
    public List<String> workloads() {
        return List.of(BatchingMain.ONE_WAY, BatchingMain.CHAIN);
    }

    @Override
    public List<String> peers() {
        return List.of("yonder-shm", "yonder-unix", "yonder-tcp", "dirmi-unix", "dirmi-tcp");
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<String> workloads =
                workloads().stream().filter(settings::wantsWorkload).toList();
        progress.expect(workloads.size());
        for (String workload : workloads) {
            progress.step(workload);
            boolean chain = workload.equals(BatchingMain.CHAIN);
            List<Contender> contenders = peers().stream()
                    .filter(peer -> settings.wantsPeer(peer) && (!chain || peer.endsWith("-tcp")))
                    .map(peer -> contender(lab, peer, chain))
                    .toList();
            if (!contenders.isEmpty()) {
                try (Arena arena = new Arena(lab, progress, settings.effort())) {
                    List<Result> results = arena.race(workload, contenders);
                    progress.finish(chain ? chain(settings, results) : oneWay(settings, results));
                }
            }
        }
    }

    private static Row oneWay(Settings settings, List<Result> results) {
        List<String> rivals = List.of("dirmi-unix", "dirmi-tcp");
        double theirs = figures(results, rivals)
                .mapToDouble(Figures::callsPerSecond)
                .max()
                .orElse(ENOUGH_PER_SECOND);
        Target target =
                new Target("same host", "yonder-shm", rivals, Metric.RATE, Math.min(1, ENOUGH_PER_SECOND / theirs));
        String title = "one-way calls, in bursts of " + Units.count(BatchingMain.BURST)
                + "; the target is Dirmi's rate or " + Units.count(ENOUGH_PER_SECOND) + "/s";
        return Row.judged(settings.heading(NAME, BatchingMain.ONE_WAY, title), results, List.of(target));
    }

    private static Row chain(Settings settings, List<Result> results) {
        List<Limit> limits = figures(results, List.of("yonder-tcp"))
                .map(ours -> Limit.of(
                        "yonder-tcp: time of a chain", ours.medianNanos() / Relay.DELAY.toNanos(), 2, " round trips"))
                .toList();
        String title =
                "%d dependent calls, where a round trip takes %d ms".formatted(Batcher.STEPS, Relay.DELAY.toMillis());
        return new Row(settings.heading(NAME, BatchingMain.CHAIN, title), results, List.of(), limits);
    }

    private static Stream<Figures> figures(List<Result> results, List<String> peers) {
        return results.stream()
                .filter(result -> peers.contains(result.peer()))
                .flatMap(result -> Stream.ofNullable(result.figures()));
    }

    private static Contender contender(Lab lab, String peer, boolean delayed) {
        Jdk jdk = lab.settings().jdk();
        String[] parts = peer.split("-", 2);
        return Contender.pair(
                peer,
                () -> lab.java(peer + "-server", jdk, BatchingMain.class, "serve", parts[0], lab.address(parts[1])),
                address -> {
                    String entrance = delayed
                            ? lab.java(peer + "-relay", jdk, Relay.class, address)
                                    .reply()
                            : address;
                    return lab.java(peer + "-client", jdk, BatchingMain.class, "call", parts[0], entrance);
                });
    }
}
