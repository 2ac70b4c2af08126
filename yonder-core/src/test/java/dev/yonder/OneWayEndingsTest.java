package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.BatchingTest.ListLog;
import dev.yonder.BatchingTest.Log;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One-way calls that nobody flushes are neither lost nor overtaken. */
class OneWayEndingsTest {
    private static final int COUNT = 1000;
    private static final Duration GRACE = Duration.ofMinutes(1);

    @RegisterExtension
    final Peers peers = new Peers();

    private final ListLog original = new ListLog();

    interface Hub {
        void join(Log log);

        void announce(IntConsumer listener);

        void pause();

        CompletableFuture<String> later();
    }

    static final class PlainHub implements Hub {
        final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
        final CompletableFuture<Log> joined = new CompletableFuture<>();
        final CompletableFuture<IntConsumer> told = new CompletableFuture<>();

        @Override
        public void join(Log log) {
            joined.complete(log);
        }

        @Override
        public void announce(IntConsumer listener) {
            IntConsumer hasty = Yonder.oneWay(listener);
            hasty.accept(1);
            told.complete(hasty);
        }

        @Override
        public void pause() {
            resumed.join();
        }

        @Override
        public CompletableFuture<String> later() {
            return CompletableFuture.completedFuture("later");
        }
    }

    @Test
    void closingAConnectionDeliversTheCallsOfOtherThreads() throws Exception {
        Log log = peers.proxy(Yonder.builder().closeGrace(GRACE), Log.class, original);
        assertDelivered(log, peers.clientEnd()::close);
    }

    @Test
    void closingAServerDeliversItsCallsToClients() throws Exception {
        PlainHub hub = new PlainHub();
        Server server = peers.add(Yonder.builder().closeGrace(GRACE).serve(Peers.ANY_PORT, Hub.class, hub));
        peers.connect(server).root(Hub.class).join(original);
        assertDelivered(hub.joined.get(), server::close);
    }

    @Test
    void aProgramThatEndsDeliversItsCalls() throws Exception {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Log.class, original));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Forgetful.class.getName(),
                        server.address())
                .start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("ending");
            original.gate.countDown();
            assertThat(process.waitFor()).isZero();
            assertThat(original.entries).hasSize(COUNT);
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void aCallElsewhereCannotOvertakeThemBehindAnAsynchronousOne() throws Exception {
        Desk desk = peers.proxy(Desk.class, new Clerk());
        PlainHub hub = new PlainHub();
        Hub near = peers.proxy(Hub.class, hub);

        Yonder.oneWay(near).pause();
        CompletableFuture<String> later = near.later();

        assertThatThrownBy(() -> Yonder.within(Duration.ofMillis(100), () -> desk.add(1, 2)))
                .isInstanceOf(TimedOutException.class)
                .hasMessageContaining("one-way calls");
        hub.resumed.complete(true);
        assertThat(later.get()).isEqualTo("later");
        assertThat(desk.add(1, 2)).isEqualTo(3);
    }

    @Test
    void aWorkerReadsTheFailureOfItsOwnCall() throws Exception {
        PlainHub hub = new PlainHub();
        CompletableFuture<String> answered = new CompletableFuture<>();
        try (Warnings warnings = new Warnings()) {
            peers.proxy(Hub.class, hub).announce(value -> {
                throw new IllegalStateException(answered.join());
            });
            answered.complete("unwelcome");
            assertThat(warnings.next()).contains("unwelcome");
        }

        assertThatThrownBy(() -> hub.told.get().accept(2))
                .hasMessage("unwelcome")
                .hasStackTraceContaining("this call was not sent");
    }

    /** Closes while the calls of a thread that has ended still wait in their batch. */
    private void assertDelivered(Log log, Runnable close) throws Exception {
        Peers.inThread(() -> queueCalls(log)).get();
        Thread closer = new Thread(close);
        closer.start();
        Peers.eventually(
                "the close waits or is over",
                () -> !closer.isAlive() || closer.getState() == Thread.State.TIMED_WAITING);

        original.gate.countDown();
        closer.join();

        assertThat(original.entries).hasSize(COUNT);
    }

    private static Log queueCalls(Log log) throws InterruptedException {
        Log hasty = Yonder.oneWay(log);
        hasty.block();
        IntStream.range(0, COUNT).forEach(hasty::add);
        return hasty;
    }

    /** Neither flushes nor closes. */
    static final class Forgetful {
        private Forgetful() {}

        public static void main(String[] arguments) throws InterruptedException {
            Connection connection = Yonder.builder().closeGrace(GRACE).connect(arguments[0]);
            queueCalls(connection.root(Log.class));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("ending")));
        }
    }
}
