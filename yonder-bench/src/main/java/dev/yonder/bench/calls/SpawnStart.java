package dev.yonder.bench.calls;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Load;
import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.report.Limit;
import dev.yonder.bench.report.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Times {@code Yonder.spawn} to its first reply, in a new parent, against an empty JVM plus a cold RMI client. */
final class SpawnStart {
    static final String NAME = "spawn";

    private static final double ALLOWED = 2;
    private static final double NANOS_PER_MILLI = 1e6;

    private SpawnStart() {}

    static Row measure(Lab lab) {
        Jdk jdk = lab.settings().jdk();
        int rounds = lab.settings().quick() ? 1 : lab.settings().effort().rounds();
        String rmi = Peer.RMI.serve(lab, jdk).reply();
        double[][] millis = new double[3][rounds + 1];
        for (int round = 0; round <= rounds; round++) {
            millis[0][round] = untilReply(() -> lab.java("empty", jdk, List.of(), Empty.class));
            millis[1][round] = untilReply(() -> Peer.RMI.start(lab, jdk, "cold", List.of(), ColdStart.Main.class, rmi));
            try (Child parent = lab.java("yonder-parent", jdk, List.of(), Parent.class)) {
                millis[2][round] = Long.parseLong(parent.reply()) / NANOS_PER_MILLI;
            }
        }
        lab.endChildren();
        double bound = ALLOWED * (median(millis[0]) + median(millis[1]));
        Row.Heading heading = lab.settings().heading(CallsSuite.NAME, NAME, "a worker's first reply");
        Limit limit =
                Limit.of("spawn, against twice an empty JVM and a cold RMI client", median(millis[2]), bound, " ms");
        return new Row(heading, List.of(), List.of(), List.of(limit));
    }

    private static double untilReply(Supplier<Child> launch) {
        long started = System.nanoTime();
        try (Child child = launch.get()) {
            child.reply();
            return (System.nanoTime() - started) / NANOS_PER_MILLI;
        }
    }

    /** The first round warms the server up, and is not counted. */
    private static double median(double[] rounds) {
        return Arrays.stream(rounds).skip(1).sorted().toArray()[(rounds.length - 1) / 2];
    }

    /** The class that is spawned. */
    public static class Calculator {
        public int add(int a, int b) {
            return a + b;
        }
    }

    static final class Empty {
        private Empty() {}

        public static void main(String[] arguments) {
            System.out.println(Commands.REPLY);
        }
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] arguments) {
            long started = System.nanoTime();
            long elapsed;
            try (Worker<Calculator> worker = Yonder.spawn(Calculator.class)) {
                int sum = worker.proxy().add(2, 3);
                elapsed = System.nanoTime() - started;
                Load.check(sum == 5, "the sum");
            }
            Commands.reply(elapsed);
        }
    }
}
