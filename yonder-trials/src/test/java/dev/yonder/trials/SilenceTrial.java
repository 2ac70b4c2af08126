package dev.yonder.trials;

import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.Server;
import dev.yonder.transport.Leaks;
import dev.yonder.trials.Relay.Valve;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The default options tell a frozen peer from a slow one. The cases mostly wait, so they all run at once. */
@ExtendWith(Leaks.class)
class SilenceTrial {
    private static final Duration PROMISED = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofSeconds(10);
    private static final Duration LONG = Duration.ofSeconds(35);
    private static final int TRANSFER = 200 << 20;

    @TempDir
    static Path directory;

    @TestFactory
    Stream<DynamicTest> byDefault() {
        Map<String, CompletableFuture<Duration>> cases = new LinkedHashMap<>();
        for (Scheme scheme : Scheme.BETWEEN_PROCESSES) {
            cases.put(scheme + ": a frozen peer is noticed", inThread(() -> freeze(scheme)));
            cases.put(scheme + ": a long call survives a pause", inThread(() -> pause(scheme)));
        }
        cases.put("a slow upload arrives", inThread(() -> transfer(Scheme.TCP, SilenceTrial::upload)));
        cases.put("a slow download arrives", inThread(() -> transfer(Scheme.TLS, SilenceTrial::download)));
        return cases.entrySet().stream()
                .map(entry -> DynamicTest.dynamicTest(entry.getKey(), () -> {
                    Duration taken = entry.getValue().get(3, TimeUnit.MINUTES);
                    System.out.printf("%s after %.1f s%n", entry.getKey(), taken.toMillis() / 1e3);
                }));
    }

    private static Duration freeze(Scheme scheme) throws Exception {
        try (VictimJvm victim = new VictimJvm(scheme, directory);
                Connection connection = scheme.options(directory).connect(victim.serveDirectly())) {
            CompletableFuture<Long> call = startSleep(connection, Long.MAX_VALUE);
            long start = System.nanoTime();
            victim.signal("STOP");
            assertThatThrownBy(call::join)
                    .cause()
                    .isInstanceOf(MayHaveRunException.class)
                    .hasMessageContaining("maxSilence");
            assertThat(since(start)).isLessThan(PROMISED);
            return since(start);
        }
    }

    private static Duration pause(Scheme scheme) throws Exception {
        try (VictimJvm victim = new VictimJvm(scheme, directory);
                Connection connection = scheme.options(directory).connect(victim.serveDirectly())) {
            long start = System.nanoTime();
            CompletableFuture<Long> call = startSleep(connection, LONG.toMillis());
            // The worst moment is just before a heartbeat is due.
            Thread.sleep(10_500);
            victim.signal("STOP");
            Thread.sleep(PAUSE.toMillis());
            victim.signal("CONT");
            assertThat(call.join()).isEqualTo(LONG.toMillis());
            return since(start);
        }
    }

    private static Duration transfer(Scheme scheme, Consumer<Service> call) throws Exception {
        var options = scheme.options(directory);
        long start = System.nanoTime();
        Valve slow = (passed, waiting) -> {
            TimeUnit.MILLISECONDS.sleep(
                    LONG.toMillis() * passed / TRANSFER - since(start).toMillis());
            return waiting;
        };
        try (Server server = options.serve(scheme.freeAddress(directory), Service.class, new Service.Plain());
                Relay relay = new Relay(scheme, directory, server.address(), slow, slow);
                Connection connection = options.connect(relay.address())) {
            call.accept(connection.root(Service.class));
            assertThat(since(start)).isGreaterThan(PROMISED);
            return since(start);
        }
    }

    private static void upload(Service service) {
        assertThat(service.upload(new byte[TRANSFER])).isEqualTo(TRANSFER);
    }

    private static void download(Service service) {
        assertThat(service.download(TRANSFER).length).isEqualTo(TRANSFER);
    }

    /** Returns once the call runs. */
    private static CompletableFuture<Long> startSleep(Connection connection, long millis) throws Exception {
        CompletableFuture<Void> running = new CompletableFuture<>();
        var call = inThread(() -> connection.root(Service.class).sleep(millis, () -> running.complete(null)));
        running.get(1, TimeUnit.MINUTES);
        return call;
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
