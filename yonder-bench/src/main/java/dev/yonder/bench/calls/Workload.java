package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Client;
import dev.yonder.bench.child.Crowd;
import dev.yonder.bench.child.Load;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Placement;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * A row of the table, with its targets.
 *
 * @param sameHost how many times better {@code shm://} must be than the best peer on any transport
 * @param likeForLike the same for each kind of socket, against the best peer on that kind
 */
record Workload(
        String name, String title, Metric metric, double sameHost, double likeForLike, Function<Client, Load> load) {
    private static final int MIB = 1 << 20;

    private static final double POOLED_TARGET = 2.5;

    /** Where spinning cannot help, Yonder may cost half as much again as the best peer. */
    static final double WITHIN_HALF = 1 / 1.5;

    static final List<Workload> ALL = List.of(
            new Workload("add", "add(int, int)", Metric.MEDIAN, 10, 2, Loads::add),
            new Workload(
                    "threads",
                    "add, 16 caller threads",
                    Metric.RATE,
                    1.2,
                    1.2,
                    c -> new Crowd(Collections.nCopies(16, Loads.add(c)))),
            new Workload("async", "256 async calls in flight", Metric.RATE, 3, 2, c -> new Window(c, 256)),
            new Workload("callback", "call with one callback", Metric.MEDIAN, 5, 2, Loads::callBack),
            new Workload("object", "get a new object, call it", Metric.MEDIAN, 4, 2, Loads::newObject),
            new Workload("records", "100 small records", Metric.MEDIAN, 2, 1, Loads::items),
            new Workload("bytes-21k", "byte[] 21 KB", Metric.MEDIAN, 5, 1, c -> Loads.bytes(c, 84 * 84 * 3)),
            new Workload("bytes-1m", "byte[] 1.35 MB", Metric.MEDIAN, 3, 1, c -> Loads.bytes(c, 64 * 84 * 84 * 3)),
            new Workload("bytes-16m", "byte[] 16 MiB", Metric.MEDIAN, 2, 1, c -> Loads.bytes(c, 16 * MIB)),
            new Workload("floats-1m", "float[] 1 MiB", Metric.MEDIAN, 4, 2, c -> Loads.floats(c, MIB / Float.BYTES)),
            new Workload(
                    "floats-16m", "float[] 16 MiB", Metric.MEDIAN, 4, 2, c -> Loads.floats(c, 16 * MIB / Float.BYTES)));

    static Workload named(String name) {
        return ALL.stream()
                .filter(workload -> workload.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    boolean isPossibleWith(Peer peer) {
        if (peer.equals(Peer.POOLED)) {
            return name.equals("threads");
        }
        return !name.equals("async") || peer.isOurs() || peer.isGrpc();
    }

    /**
     * Before JDK 19 a channel's two streams share one lock. On unix sockets that hangs Dirmi's callbacks, and makes its
     * new objects ten times slower.
     */
    boolean cripples(Peer peer, Jdk jdk) {
        return List.of("callback", "object").contains(name) && peer.equals(Peer.DIRMI_UNIX) && jdk.feature() < 19;
    }

    /** Returns the placements asked for, or else all. In a quick run, only one workload leaves the free one. */
    List<Placement> placements(Settings settings) {
        List<Placement> usual =
                settings.quick() && !name.equals("add") ? List.of(Placement.FREE) : List.of(Placement.values());
        return (settings.placements().isEmpty() ? usual : settings.placements())
                .stream()
                        .filter(placement -> placement != Placement.PACED || metric != Metric.RATE)
                        .toList();
    }

    List<Target> targets(Placement placement) {
        List<Target> targets = new ArrayList<>();
        for (Peer ours : Peer.ALL.stream()
                .filter(peer -> peer.isOurs() && isPossibleWith(peer))
                .toList()) {
            boolean shared = ours.scheme().equals("shm");
            String scope = ours.equals(Peer.POOLED) ? "pooled" : shared ? "same host" : ours.scheme();
            List<String> rivals = Peer.ALL.stream()
                    .filter(peer -> !peer.isOurs() && isPossibleWith(peer))
                    .filter(peer -> shared || peer.scheme().equals(ours.scheme()))
                    .map(Peer::name)
                    .toList();
            if (placement == Placement.FREE) {
                targets.add(new Target(
                        scope,
                        ours.name(),
                        rivals,
                        metric,
                        ours.equals(Peer.POOLED) ? POOLED_TARGET : shared ? sameHost : likeForLike));
            } else {
                targets.add(new Target(scope, ours.name(), rivals, Metric.MEAN, WITHIN_HALF));
                targets.add(new Target(scope, ours.name(), rivals, Metric.CPU, WITHIN_HALF));
            }
        }
        return targets;
    }
}
