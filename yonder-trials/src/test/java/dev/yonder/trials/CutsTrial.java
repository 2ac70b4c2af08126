package dev.yonder.trials;

import static dev.yonder.Peers.eventually;
import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import dev.yonder.concurrent.Workers;
import dev.yonder.transport.Leaks;
import dev.yonder.trials.Relay.Valve;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Ends connections at random bytes while calls of every kind count themselves, and holds each report to the truth. */
@ExtendWith(Leaks.class)
class CutsTrial {
    private static final int CUTS = Integer.getInteger("cuts", 1_000);

    /** Servers also close at random bytes, since only then is a call that was already sent reported as never run. */
    private static final int CLOSES = CUTS / 2;

    /** Well past the longest handshake. */
    private static final int FARTHEST_BYTE = 12_000;

    public interface Counter {
        void increment(int call);

        CompletableFuture<Void> incrementLater(int call);

        void incrementAround(int call, Runnable callback);
    }

    private enum Report {
        RAN,
        NEVER_RAN,
        MAY_HAVE_RUN
    }

    @TempDir
    Path directory;

    private final AtomicInteger lastCall = new AtomicInteger();
    private final Map<Integer, Integer> runs = new ConcurrentHashMap<>();
    private final Map<Integer, Report> reports = new ConcurrentHashMap<>();

    @Test
    void noCallRunsTwiceAndNoReportIsFalse() throws Exception {
        Random random = new Random(Long.getLong("seed", 1));
        List<Scheme> schemes = List.of(Scheme.values());
        List<YonderBuilder> options = new ArrayList<>();
        for (Scheme scheme : schemes) {
            options.add(scheme.options(directory));
        }
        Set<Scheme> reached = EnumSet.noneOf(Scheme.class);
        for (int round = 0; round < CUTS + CLOSES; round++) {
            int which = round % schemes.size();
            options.get(which).dispatcher(random.nextBoolean() ? Dispatcher.shared() : Dispatcher.threaded());
            int before = runs.size();
            playRound(schemes.get(which), options.get(which), round < CUTS, random);
            if (runs.size() > before) {
                reached.add(schemes.get(which));
            }
        }
        Peers.awaitIdleWorkers();

        Map<String, Integer> tally = new TreeMap<>();
        reports.forEach((call, report) -> tally.merge(report + " ran " + runs.getOrDefault(call, 0), 1, Integer::sum));
        System.out.println("Calls by report and number of runs: " + tally);
        assertThat(reached).as("transports on which calls ran").containsAll(schemes);
        assertThat(reports).hasSize(lastCall.get());
        assertThat(tally).containsOnlyKeys("RAN ran 1", "NEVER_RAN ran 0", "MAY_HAVE_RUN ran 0", "MAY_HAVE_RUN ran 1");
    }

    private void playRound(Scheme scheme, YonderBuilder options, boolean cuts, Random random) throws Exception {
        try (Server server = options.serve(scheme.freeAddress(directory), Counter.class, new Tally())) {
            long point = random.nextInt(FARTHEST_BYTE);
            CompletableFuture<Void> reached = new CompletableFuture<>();
            var closed = reached.thenRunAsync(server::close);
            Valve valve = (passed, waiting) -> {
                if (!cuts && passed >= point) {
                    reached.complete(null);
                }
                return cuts ? point - passed : waiting;
            };
            List<Valve> valves = random.nextBoolean() ? List.of(valve, Valve.OPEN) : List.of(Valve.OPEN, valve);
            try (Relay relay = new Relay(scheme, directory, server.address(), valves.get(0), valves.get(1))) {
                callUntilItEnds(options, relay.address());
            }
            eventually("the server has noticed", () -> server.connections().isEmpty());
            reached.complete(null);
            closed.join();
        }
    }

    private void callUntilItEnds(YonderBuilder options, String address) throws Exception {
        try (Connection connection = options.connect(address)) {
            Counter counter = connection.root(Counter.class);
            List<Runnable> callers = List.of(
                    () -> attempt(counter::increment),
                    () -> attempt(call -> counter.incrementAround(call, () -> attempt(counter::increment))),
                    () -> burst(counter));
            var running = callers.stream()
                    .map(caller -> inThread(() -> {
                        while (connection.isOpen()) {
                            caller.run();
                        }
                        caller.run();
                        return null;
                    }));
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .get(1, TimeUnit.MINUTES);
        } catch (NotRunException | MayHaveRunException beforeTheFirstCall) {
            // The point lay in the handshake, or in the fetching of the root.
        }
    }

    private void burst(Counter counter) {
        var calls = Stream.generate(lastCall::incrementAndGet)
                .limit(8)
                .map(call -> Map.entry(call, counter.incrementLater(call)))
                .toList();
        calls.forEach(entry -> note(entry.getKey(), call -> entry.getValue().join()));
    }

    private void attempt(IntConsumer increment) {
        note(lastCall.incrementAndGet(), increment);
    }

    private void note(int call, IntConsumer outcome) {
        try {
            outcome.accept(call);
            reports.put(call, Report.RAN);
        } catch (NotRunException | MayHaveRunException | CompletionException e) {
            Throwable failure = e instanceof CompletionException ? e.getCause() : e;
            assertThat(failure).isInstanceOfAny(NotRunException.class, MayHaveRunException.class);
            reports.put(call, failure instanceof NotRunException ? Report.NEVER_RAN : Report.MAY_HAVE_RUN);
        }
    }

    private final class Tally implements Counter {
        @Override
        public void increment(int call) {
            runs.merge(call, 1, Integer::sum);
        }

        @Override
        public CompletableFuture<Void> incrementLater(int call) {
            return CompletableFuture.runAsync(() -> increment(call), Workers::run);
        }

        @Override
        public void incrementAround(int call, Runnable callback) {
            increment(call);
            callback.run();
        }
    }
}
