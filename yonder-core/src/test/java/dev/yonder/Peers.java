package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import dev.yonder.objects.session.ReferenceCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Joins endpoints over real sockets, and makes each test a leak test. At its end no call may be open, and each owner
 * must count every object as often as its holder does. Closing clears the tables, so that is checked first. Once all
 * is closed, no table may hold anything and no thread of the library may still be at work.
 */
public final class Peers implements AfterEachCallback {
    public static final String ANY_PORT = "tcp://127.0.0.1:0";

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<Server> servers = new CopyOnWriteArrayList<>();
    private final List<Connection> connections = new CopyOnWriteArrayList<>();

    private final Duration patienceForLeaks;

    public Peers() {
        this(PATIENCE);
    }

    /** Reports a leak once it has lasted for {@code patienceForLeaks}. */
    public Peers(Duration patienceForLeaks) {
        this.patienceForLeaks = patienceForLeaks;
    }

    /** Serves {@code service} as {@code type}, and returns a new client's proxy of it. */
    public <T> T proxy(Class<T> type, T service) {
        return connect(add(Yonder.serve(ANY_PORT, type, service))).root(type);
    }

    public <T> T proxy(TypeRef<T> type, T service) {
        return connect(add(Yonder.builder().serve(ANY_PORT, type, service))).root(type);
    }

    /** The same, with {@code options} on both sides. */
    public <T> T proxy(YonderBuilder options, Class<T> type, T service) {
        return add(options.connect(add(options.serve(ANY_PORT, type, service)).address()))
                .root(type);
    }

    public Server serve(Object service) {
        return add(Yonder.serve(ANY_PORT, service));
    }

    public Connection connect(Server server) {
        return add(Yonder.connect(server.address()));
    }

    public Server add(Server server) {
        servers.add(server);
        return server;
    }

    public Connection add(Connection connection) {
        connections.add(connection);
        return connection;
    }

    /** The client's end of the newest connection. */
    public Connection clientEnd() {
        return connections.get(connections.size() - 1);
    }

    /** The server's end of the newest server's only connection. */
    public Connection serverEnd() {
        List<Connection> ends = servers.get(servers.size() - 1).connections();
        assertThat(ends).hasSize(1);
        return ends.get(0);
    }

    /** How many calls {@code server} has yet to answer. */
    public static int servedCalls(Server server) {
        return server.connections().stream()
                .mapToInt(end -> end.statistics().servedCalls())
                .sum();
    }

    /** Whether {@code end} has ended, and all its tables are empty. */
    public static boolean isGone(Connection end) {
        var tables = end.statistics();
        return !end.isOpen() && tables.exports() + tables.imports() + tables.pendingCalls() + tables.servedCalls() == 0;
    }

    /** Waits until every connection rests on the shared selector. */
    public static void awaitIdleWorkers() {
        eventually(
                "no worker is at work",
                () -> Thread.getAllStackTraces().entrySet().stream()
                        .noneMatch(thread -> isBusyWorker(thread.getKey(), thread.getValue())));
    }

    /** Starts {@code work} on a thread of its own. */
    public static <T> CompletableFuture<T> inThread(Callable<T> work) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        Thread thread = new Thread(() -> {
            try {
                outcome.complete(work.call());
            } catch (Throwable failure) {
                outcome.completeExceptionally(failure);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return outcome;
    }

    /** Waits for something that another thread is about to bring about. */
    public static void eventually(String what, BooleanSupplier condition) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - end).as("waiting until %s", what).isNegative();
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Like {@link #eventually}, for what depends on the garbage collector. */
    public static void afterCollection(String what, BooleanSupplier condition) {
        eventually(what, () -> {
            System.gc();
            LockSupport.parkNanos(20_000_000);
            return condition.getAsBoolean();
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        finish(context.getExecutionException().isEmpty());
    }

    /** Closes everything. After a test that has failed, calls may well be open. */
    public void finish(boolean testPassed) {
        List<Connection> ends = new ArrayList<>(connections);
        servers.forEach(server -> ends.addAll(server.connections()));
        try {
            // Replies and releases may still be on their way.
            long end = System.nanoTime() + patienceForLeaks.toNanos();
            while (testPassed) {
                List<String> leaks = leaks(ends);
                if (leaks.isEmpty()) {
                    break;
                }
                if (System.nanoTime() - end > 0) {
                    throw new AssertionError("The test leaks: " + String.join("; ", leaks));
                }
                LockSupport.parkNanos(1_000_000);
            }
        } finally {
            connections.forEach(Connection::close);
            servers.forEach(Server::close);
            connections.clear();
            servers.clear();
        }
        for (Connection end : ends) {
            eventually(
                    "the tables of " + end + " are empty",
                    () -> end.statistics().exports() == 0
                            && end.statistics().imports() == 0
                            && end.statistics().servedCalls() == 0);
        }
        // Idle workers, the read watchdog and the timer stay for a moment in case they are needed again.
        awaitIdleWorkers();
        eventually(
                "the library's other threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(
                                thread -> thread.getName().matches("yonder-(accept|partner|selector|loop|closer).*")));
    }

    private List<String> leaks(List<Connection> ends) {
        List<String> leaks = new ArrayList<>();
        for (Connection end : ends) {
            var tables = end.statistics();
            if (tables.pendingCalls() + tables.servedCalls() > 0) {
                leaks.add(end + " has " + tables.pendingCalls() + " pending and " + tables.servedCalls()
                        + " served calls");
            }
        }
        servers.forEach(server -> leaks.addAll(ReferenceCounts.disagreements(server, connections)));
        return leaks;
    }

    private static boolean isBusyWorker(Thread thread, StackTraceElement[] stack) {
        return thread.getName().startsWith("yonder-worker")
                && List.of(stack).stream()
                        .anyMatch(frame -> frame.getClassName().startsWith("dev.yonder"));
    }
}
