package dev.yonder.trials;

import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A server whose own code fills the heap again and again keeps its clients, its timer and its listener. */
class FullHeapTrial {
    private static final int ROUNDS = 20;
    private static final long FULL_MILLIS = 3000;
    private static final long LONG_CALL_MILLIS = 40_000;

    @TempDir
    static Path directory;

    public static class Hog {
        /** A chain, since a list could not grow into the last free bytes. */
        private volatile Object[] held;

        public void fillHeap(long millis) {
            LockSupport.parkNanos(1);
            for (int size = 1 << 16; size > 0; size /= 2) {
                try {
                    while (true) {
                        Object[] more = new Object[size];
                        more[0] = held;
                        held = more;
                    }
                } catch (OutOfMemoryError full) {
                    // A smaller piece may still fit.
                }
            }
            sleep(millis);
            held = null;
        }

        public long sleep(long millis) {
            long end = System.nanoTime() + millis * 1_000_000;
            while (end - System.nanoTime() > 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
            return millis;
        }

        public static void main(String[] arguments) throws IOException {
            Scheme scheme = Scheme.valueOf(arguments[0]);
            Hog hog = new Hog();
            hog.sleep(1);
            try (var server = Yonder.builder()
                    .dispatcher(arguments[2].equals("threaded") ? Dispatcher.threaded() : Dispatcher.shared())
                    .serve(scheme.freeAddress(Path.of(arguments[1])), hog)) {
                System.out.println(server.address());
                System.in.readAllBytes();
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> oldClientsAndANewOneWork() {
        record Case(String name, CompletableFuture<Long> outcome) {}
        return List.of(
                        new Case("tcp, G1", inThread(() -> run(Scheme.TCP, "-XX:+UseG1GC", "shared"))),
                        new Case("shm, Serial", inThread(() -> run(Scheme.SHM, "-XX:+UseSerialGC", "threaded"))))
                .stream()
                .map(each -> DynamicTest.dynamicTest(
                        each.name, () -> assertThat(each.outcome.join()).isEqualTo(LONG_CALL_MILLIS)));
    }

    private static long run(Scheme scheme, String collector, String dispatcher) throws IOException {
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        collector,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Hog.class.getName(),
                        scheme.name(),
                        directory.toString(),
                        dispatcher)
                .redirectError(Redirect.INHERIT)
                .start();
        List<Connection> connections = new ArrayList<>();
        try {
            String address = server.inputReader().readLine();
            Stream.generate(() -> Yonder.connect(address)).limit(3).forEach(connections::add);
            List<Hog> old =
                    connections.stream().map(each -> each.root(Hog.class)).toList();
            AtomicBoolean over = new AtomicBoolean();
            var busyClient = inThread(() -> {
                while (!over.get()) {
                    assertThat(old.get(1).sleep(5)).isEqualTo(5);
                }
                return true;
            });
            for (int round = 0; round < ROUNDS; round++) {
                old.get(0).fillHeap(FULL_MILLIS);
            }
            over.set(true);
            busyClient.join();

            old.forEach(hog -> assertThat(hog.sleep(1)).isOne());
            connections.add(Yonder.connect(address));
            return connections.get(3).root(Hog.class).sleep(LONG_CALL_MILLIS);
        } finally {
            connections.forEach(Connection::close);
            server.destroyForcibly().onExit().join();
        }
    }
}
