package dev.yonder.bench.env;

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
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Contenders are named for their client, their server and their transport. Allocation is counted in Java alone. */
public final class EnvSuite implements Suite {
    private static final String NAME = "env";
    private static final String CODING = "dumps-loads";
    private static final List<String> PAIRS =
            List.of("java-java-shm", "java-java-tcp", "python-java-tcp", "python-python-unix", "python-python-tcp");
    private static final List<String> CODERS = List.of("java", "python");

    @Override
    public List<String> workloads() {
        return Stream.of(Stream.of(Scene.values()).map(Scene::toString), Stream.of(CODING), VectorRows.workloads())
                .flatMap(names -> names)
                .toList();
    }

    @Override
    public List<String> peers() {
        return Stream.of(PAIRS, CODERS, VectorRows.PEERS).flatMap(List::stream).toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        Settings settings = lab.settings();
        List<Contender> pairs = PAIRS.stream()
                .filter(settings::wantsPeer)
                .map(name -> pair(lab, name))
                .toList();
        List<Contender> coders = CODERS.stream()
                .filter(settings::wantsPeer)
                .map(language -> new Contender(language, () -> List.of(start(lab, language, language, "code"))))
                .toList();
        List<Scene> scenes = Stream.of(Scene.values())
                .filter(scene -> !pairs.isEmpty() && settings.wantsWorkload(scene.toString()))
                .toList();
        boolean coding = !coders.isEmpty() && settings.wantsWorkload(CODING);
        progress.expect(scenes.size() + (coding ? 1 : 0) + VectorRows.count(settings));
        lab.pythonModule(Objects.requireNonNull(EnvSuite.class.getResource("answering.py")));
        try (Arena arena = new Arena(lab, progress, settings.effort())) {
            for (Scene scene : scenes) {
                progress.step(scene.toString());
                Row.Heading heading = settings.heading(NAME, scene.toString(), scene.title);
                progress.finish(Row.judged(heading, arena.race(scene.toString(), pairs), targets(scene)));
            }
            if (coding) {
                progress.step(CODING);
                Row.Heading heading = settings.heading(NAME, CODING, "dumps plus loads of the step with 32 floats");
                Target target = new Target("wire", "java", List.of("python"), Metric.MEDIAN, 5);
                progress.finish(Row.judged(heading, arena.race(CODING, coders), List.of(target)));
            }
        }
        VectorRows.run(lab, progress, NAME);
    }

    private static List<Target> targets(Scene scene) {
        List<String> overTcp = List.of("python-python-tcp");
        return List.of(
                new Target(
                        "same host",
                        "java-java-shm",
                        List.of("python-python-unix", "python-python-tcp"),
                        Metric.MEDIAN,
                        scene.target),
                new Target("tcp", "java-java-tcp", overTcp, Metric.MEDIAN, scene.target),
                new Target("stock client", "python-java-tcp", overTcp, Metric.MEDIAN, 1.5));
    }

    private static Contender pair(Lab lab, String name) {
        String[] parts = name.split("-", 3);
        return Contender.pair(
                name,
                () -> start(lab, name + "-server", parts[1], "serve", lab.address(parts[2])),
                address -> start(lab, name + "-client", parts[0], "call", address));
    }

    private static Child start(Lab lab, String name, String language, String... arguments) {
        return language.equals("java")
                ? lab.java(name, lab.settings().jdk(), EnvMain.class, arguments)
                : lab.python(name, Objects.requireNonNull(EnvSuite.class.getResource("reference.py")), arguments);
    }
}
