package dev.yonder.bench.harness;

import dev.yonder.bench.child.Busy;
import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Times contenders in turn, round after round. Their processes live on from one workload to the next. */
public final class Arena implements AutoCloseable {
    private final Lab lab;
    private final Progress progress;
    private final Effort effort;
    private final Map<String, Team> teams = new HashMap<>();

    /** Starts with no process. */
    public Arena(Lab lab, Progress progress, Effort effort) {
        this.lab = lab;
        this.progress = progress;
        this.effort = effort;
    }

    /** Warms the contenders up, then times them in each placement. One that fails is missing from there on. */
    public Map<Placement, List<Result>> race(String workload, List<Placement> placements, List<Contender> contenders) {
        Map<String, String> failures = new HashMap<>();
        warmUp(workload, Placement.FREE, contenders, failures);
        Map<Placement, List<Result>> results = new LinkedHashMap<>();
        for (Placement placement : placements) {
            try (Child busy = placement == Placement.BUSY ? startBusyThreads() : null) {
                if (placement != Placement.FREE && !lab.settings().quick()) {
                    // Another way of waiting takes other branches, for which code is compiled anew.
                    warmUp(workload, placement, contenders, failures);
                }
                results.put(placement, rounds(workload, placement, contenders, failures));
            }
        }
        return results;
    }

    /** The same, in the free placement alone. */
    public List<Result> race(String workload, List<Contender> contenders) {
        return Objects.requireNonNull(
                race(workload, List.of(Placement.FREE), contenders).get(Placement.FREE));
    }

    private void warmUp(
            String workload, Placement placement, List<Contender> contenders, Map<String, String> failures) {
        for (Contender contender : contenders) {
            progress.show(workload + ", " + placement + ": warming up " + contender.name());
            attempt(contender, failures, team -> team.warmUp(workload, placement, effort.warmUp()));
        }
    }

    private List<Result> rounds(
            String workload, Placement placement, List<Contender> contenders, Map<String, String> failures) {
        Map<String, List<Sample>> samples = new LinkedHashMap<>();
        contenders.forEach(contender -> samples.put(contender.name(), new ArrayList<>()));
        List<Contender> order = new ArrayList<>(contenders);
        for (int round = 1; round <= effort.rounds(); round++) {
            progress.show(workload + ", " + placement + ": round " + round + " of " + effort.rounds());
            for (Contender contender : order) {
                attempt(contender, failures, team -> {
                    team.place(placement);
                    Objects.requireNonNull(samples.get(contender.name())).add(team.time(workload, effort.lap()));
                });
            }
            Collections.rotate(order, 1);
        }
        List<Result> results = new ArrayList<>();
        samples.forEach((name, laps) -> {
            String failure = failures.get(name);
            results.add(failure == null ? Result.of(name, Figures.of(laps)) : Result.failed(name, failure));
        });
        return results;
    }

    private void attempt(Contender contender, Map<String, String> failures, Consumer<Team> step) {
        if (failures.containsKey(contender.name())) {
            return;
        }
        try {
            step.accept(teams.computeIfAbsent(contender.name(), name -> new Team(contender)));
        } catch (ChildFailure e) {
            if (lab.isStopped()) {
                throw e;
            }
            failures.put(contender.name(), e.getMessage());
            Optional.ofNullable(teams.remove(contender.name())).ifPresent(Team::close);
        }
    }

    private Child startBusyThreads() {
        Child busy = lab.java("busy", lab.settings().jdk(), Busy.class);
        busy.reply();
        Linux.pin(busy, Placement.BUSY.cores);
        return busy;
    }

    @Override
    public void close() {
        lab.endChildren();
    }
}
