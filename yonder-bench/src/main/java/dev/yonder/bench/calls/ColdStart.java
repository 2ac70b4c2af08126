package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Library;
import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Load;
import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.ChildFailure;
import dev.yonder.bench.harness.Counts;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Metric;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Sample;
import dev.yonder.bench.report.Target;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times a new JVM, with default flags, from its launch to its first reply from a running server. */
final class ColdStart {
    static final String NAME = "cold";

    private final Lab lab;
    private final Progress progress;
    private final Jdk jdk;
    private final Map<Peer, String> addresses = new HashMap<>();

    ColdStart(Lab lab, Progress progress) {
        this.lab = lab;
        this.progress = progress;
        jdk = lab.settings().jdk();
    }

    Row measure(List<Peer> peers) {
        Map<Peer, List<Sample>> samples = new HashMap<>();
        Map<Peer, Result> results = new LinkedHashMap<>();
        // The first client of each server warms that server up, and is not counted.
        int rounds = lab.settings().quick() ? 1 : lab.settings().effort().rounds();
        for (int round = 0; round <= rounds; round++) {
            for (Peer peer : peers) {
                if (round > 0 && !samples.containsKey(peer)) {
                    continue;
                }
                progress.show(NAME + ": round " + round + " of " + rounds + ", " + peer.name());
                try {
                    Sample sample = launch(peer);
                    List<Sample> all = samples.computeIfAbsent(peer, first -> new ArrayList<>());
                    all.add(sample);
                    results.put(peer, Result.of(peer.name(), Figures.of(all.subList(Math.min(round, 1), all.size()))));
                } catch (ChildFailure e) {
                    samples.remove(peer);
                    results.put(peer, Result.failed(peer.name(), e.getMessage()));
                }
            }
        }
        lab.endChildren();
        List<Target> targets = peers.stream()
                .filter(Peer::isOurs)
                .map(ours -> new Target(
                        ours.scheme(), ours.name(), List.of(Peer.RMI.name()), Metric.MEDIAN, Workload.WITHIN_HALF))
                .toList();
        Row.Heading heading = lab.settings().heading(CallsSuite.NAME, NAME, "a new JVM's first reply");
        return Row.judged(heading, List.copyOf(results.values()), targets);
    }

    private Sample launch(Peer peer) {
        String address =
                addresses.computeIfAbsent(peer, served -> served.serve(lab, jdk).reply());
        long started = System.nanoTime();
        try (Child client = peer.start(lab, jdk, "cold", List.of(), Main.class, address)) {
            client.reply();
            long elapsed = System.nanoTime() - started;
            Counts nothing = new Counts(Map.of());
            long cpu = client.cpu().since(nothing);
            client.reply();
            return new Sample(
                    Map.of(elapsed, 1L), elapsed, cpu, client.allocated().since(nothing));
        }
    }

    /** The cold client, which loads nothing of the benchmark's until it has its reply. */
    static final class Main {
        private Main() {}

        public static void main(String[] arguments) throws Exception {
            int sum = Library.named(arguments[0])
                    .connect(URI.create(arguments[1]))
                    .add(2, 3);
            Load.check(sum == 5, "the sum");
            Commands.reply("answered");
            new Commands().serve("ready");
        }
    }
}
