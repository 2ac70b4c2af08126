package dev.yonder.bench.harness;

import dev.yonder.bench.report.Sample;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The running processes of one contender. */
final class Team implements AutoCloseable {
    private static final Duration WARM_UP_LAP = Duration.ofMillis(150);
    private static final Duration GLANCE = Duration.ofMillis(5);
    private static final int MOST_GLANCES = 200;

    /** A new process has a whole library to compile, and gets this many times the usual warm-up. */
    private static final int FIRST_WARM_UP = 4;

    private final List<Child> members;
    private final Child client;
    private Placement placement = Placement.FREE;
    private boolean fresh = true;

    Team(Contender contender) {
        members = contender.start().get();
        client = members.get(members.size() - 1);
        client.reply();
    }

    /** Runs a workload until the compilers have been all but idle for several laps. */
    void warmUp(String workload, Placement where, Duration usual) {
        Duration most = usual.multipliedBy(fresh ? FIRST_WARM_UP : 1);
        // A compilation is only counted when it ends, and the largest take several laps.
        int enoughCalm = fresh ? 2 * FIRST_WARM_UP : 4;
        fresh = false;
        place(where);
        client.ask("prepare " + workload);
        long lap = Math.min(WARM_UP_LAP.toNanos(), most.toNanos());
        long compiling = compilingMillis();
        int calmLaps = 0;
        for (long spent = 0; spent < most.toNanos() && calmLaps < enoughCalm; ) {
            spent += Long.parseLong(client.ask("run " + lap + " " + placement.pause.toNanos()));
            long before = compiling;
            compiling = compilingMillis();
            calmLaps = compiling - before <= WARM_UP_LAP.toMillis() / 30 ? calmLaps + 1 : 0;
        }
        settle();
    }

    void place(Placement wanted) {
        if (wanted.cores != placement.cores) {
            members.forEach(member -> Linux.pin(member, wanted.cores));
        }
        placement = wanted;
    }

    /** Checks a result in full, then times one lap. */
    Sample time(String workload, Duration lap) {
        client.ask("prepare " + workload);
        List<Counts> allocated = read(Child::allocated);
        List<Counts> cpu = read(Child::cpu);
        long elapsed = Long.parseLong(client.ask("run " + lap.toNanos() + " " + placement.pause.toNanos()));
        long cpuNanos = growth(cpu, Child::cpu);
        long bytes = growth(allocated, Child::allocated);
        Sample sample = new Sample(Counts.parse(client.ask("latencies")).byKey(), elapsed, cpuNanos, bytes);
        settle();
        return sample;
    }

    /** Waits for compilers, collectors and spinning threads to rest, so that they do not disturb the next team. */
    private void settle() {
        for (int i = 0; i < MOST_GLANCES; i++) {
            List<Counts> cpu = read(Child::cpu);
            Lab.pause(GLANCE);
            if (growth(cpu, Child::cpu) < GLANCE.toNanos() / 10) {
                return;
            }
        }
    }

    private long compilingMillis() {
        return members.stream()
                .mapToLong(member -> Long.parseLong(member.ask("compiling")))
                .sum();
    }

    private List<Counts> read(Function<Child, Counts> counter) {
        return members.stream().map(counter).toList();
    }

    private long growth(List<Counts> earlier, Function<Child, Counts> counter) {
        return IntStream.range(0, members.size())
                .mapToLong(i -> counter.apply(members.get(i)).since(earlier.get(i)))
                .sum();
    }

    @Override
    public void close() {
        client.close();
        members.forEach(Child::close);
    }
}
