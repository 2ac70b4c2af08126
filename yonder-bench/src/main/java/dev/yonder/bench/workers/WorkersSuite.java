package dev.yonder.bench.workers;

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

/** Pools of processes. A contender's name ends in its number of workers. */
public final class WorkersSuite implements Suite {
    static final String EMPTY = "empty-task";

    private static final String ONE = "yonder-1";
    private static final String TWO = "yonder-2";
    private static final String PYTHON = "python-2";
    private static final List<Workload> WORKLOADS = List.of(
            new Workload(EMPTY, "submit an empty task and get its result", PYTHON, 10),
            new Workload("cpu-job", "count the primes below a million, in 32 tasks", ONE, 1.8));

    /** The pool of two must beat {@code rival} by {@code factor}. */
    private record Workload(String name, String title, String rival, double factor) {}

    @Override
    public List<String> workloads() {
        return WORKLOADS.stream().map(Workload::name).toList();
    }

    @Override
    public List<String> peers() {
        return List.of(TWO, ONE, PYTHON);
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
                Target target = new Target("same host", TWO, List.of(workload.rival), Metric.MEDIAN, workload.factor);
                progress.finish(Row.judged(
                        settings.heading("workers", workload.name, workload.title),
                        arena.race(workload.name, contenders(lab, workload)),
                        List.of(target)));
            }
        }
    }

    private static List<Contender> contenders(Lab lab, Workload workload) {
        return Stream.of(TWO, workload.rival)
                .filter(lab.settings()::wantsPeer)
                .map(name -> new Contender(name, () -> List.of(start(lab, name))))
                .toList();
    }

    private static Child start(Lab lab, String name) {
        String size = name.substring(name.indexOf('-') + 1);
        return name.equals(PYTHON)
                ? lab.python(name, Objects.requireNonNull(WorkersSuite.class.getResource("pool.py")), size)
                : lab.java(name, lab.settings().jdk(), WorkersMain.class, size);
    }
}
