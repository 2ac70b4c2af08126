package dev.yonder.bench.wide;

import dev.yonder.bench.harness.Arena;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Effort;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Settings;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import java.util.List;
import java.util.stream.Stream;

/** Looks for what is slow, or worse than linear, away from the tuned workloads. Calls cross a unix socket. */
public final class WideSuite implements Suite {
    @Override
    public List<String> workloads() {
        return Feature.ALL.stream().map(Feature::name).toList();
    }

    @Override
    public List<String> peers() {
        return Stream.of(Way.values()).map(Way::toString).toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Feature> features = Feature.ALL.stream()
                .filter(feature -> settings.wantsWorkload(feature.name())
                        && !ways(feature, settings).isEmpty())
                .toList();
        progress.expect(features.size());
        // There are many figures, and their slope matters more than their last digit.
        Effort usual = settings.effort();
        Effort effort = new Effort(
                usual.warmUp().dividedBy(5), usual.rounds(), usual.lap().dividedBy(5));
        try (Arena arena = new Arena(lab, progress, effort)) {
            for (Feature feature : features) {
                progress.step(feature.name());
                measure(feature, arena, lab, progress);
            }
        }
    }

    private static void measure(Feature feature, Arena arena, Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Way> ways = ways(feature, settings);
        List<Contender> contenders =
                ways.stream().map(way -> contender(lab, way)).toList();
        Growth growth = new Growth(feature, ways);
        for (int size : feature.sizes()) {
            String workload = feature.name() + ":" + size;
            List<Result> results = arena.race(workload, contenders);
            growth.add(size, results);
            progress.keep(Row.judged(settings.heading("wide", workload, feature.title()), results, List.of()));
        }
        progress.keep(new Row(
                settings.heading("wide", feature.name(), feature.title()), List.of(), List.of(), growth.limits()));
        progress.print(growth.toString());
    }

    private static List<Way> ways(Feature feature, Settings settings) {
        return Stream.of(Way.values())
                .filter(way -> way.carries(feature) && settings.wantsPeer(way.toString()))
                .toList();
    }

    private static Contender contender(Lab lab, Way way) {
        Jdk jdk = lab.settings().jdk();
        return Contender.pair(
                way.toString(),
                () -> lab.java(way + "-server", jdk, WideMain.class, "serve", way.name(), lab.address("unix")),
                address -> lab.java(way + "-client", jdk, WideMain.class, "call", way.name(), address));
    }
}
