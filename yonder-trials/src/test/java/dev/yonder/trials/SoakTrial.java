package dev.yonder.trials;

import static dev.yonder.Peers.afterCollection;
import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import dev.yonder.api.Statistics;
import dev.yonder.transport.Leaks;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Many clients on every transport, for minutes. The servers share their process, so one measure of memory covers both. */
@ExtendWith(Leaks.class)
class SoakTrial {
    private static final int CLIENTS = 64;
    private static final int SECONDS = Integer.getInteger("soak.seconds", 300);
    private static final int FIFTHS = 5;
    private static final long NOISE = 8 << 20;

    @RegisterExtension
    final Peers peers = new Peers();

    @TempDir
    Path directory;

    private final List<Server> servers = new ArrayList<>();
    private final List<SoakClient> clients = new ArrayList<>();
    private volatile boolean over;

    @Test
    void answersStayRightAndMemoryFlat() throws Exception {
        prepare();
        List<CompletableFuture<Connection>> runs = clients.stream()
                .map(client -> inThread(() -> client.run(() -> !over)))
                .toList();
        BooleanSupplier allWell = () -> runs.stream().noneMatch(CompletableFuture::isDone);
        var interrupter = inThread(this::interruptAtRandom);
        List<Long> memory = new ArrayList<>();
        try {
            for (int fifth = 0; fifth < FIFTHS; fifth++) {
                memory.add(medianMemory(allWell));
                report(memory.get(fifth));
            }
        } finally {
            over = true;
        }
        interrupter.join();
        List<Connection> ends = new ArrayList<>();
        for (CompletableFuture<Connection> run : runs) {
            ends.add(peers.add(run.get(1, TimeUnit.MINUTES)));
        }
        servers.forEach(server -> ends.addAll(server.connections()));

        assertThat(clients).allMatch(client -> client.completed.sum() > 0 && client.interrupted.sum() > 0);
        // The first fifth loads classes and fills pools.
        assertThat(memory.get(FIFTHS - 1)).as("bytes in use, of %s", memory).isLessThan(memory.get(1) + NOISE);
        for (Connection end : ends) {
            afterCollection(end + ", still open, holds no more than its root", () -> holdsOnlyRoot(end.statistics()));
        }
    }

    /** Half of the clients keep one connection throughout, so that a table which only grows would show. */
    private void prepare() throws Exception {
        List<YonderBuilder> options = new ArrayList<>();
        for (Scheme scheme : Scheme.values()) {
            for (Dispatcher dispatcher : List.of(Dispatcher.inline(), Dispatcher.threaded())) {
                options.add(scheme.options(directory));
                servers.add(peers.add(scheme.options(directory)
                        .dispatcher(dispatcher)
                        .serveEach(scheme.freeAddress(directory), Service.class, Service.Plain::new)));
            }
        }
        for (int i = 0; i < CLIENTS; i++) {
            YonderBuilder builder = options.get(i % servers.size());
            String address = servers.get(i % servers.size()).address();
            clients.add(new SoakClient(() -> builder.connect(address), i < CLIENTS / 2 ? Integer.MAX_VALUE : 500, i));
        }
    }

    private Void interruptAtRandom() throws InterruptedException {
        Random random = new Random(1);
        while (!over) {
            clients.get(random.nextInt(CLIENTS)).interrupt();
            Thread.sleep(2);
        }
        return null;
    }

    /** Forces a collection twice a second for a fifth of the time, and measures what is left. */
    private static long medianMemory(BooleanSupplier goesOn) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS) / FIFTHS;
        List<Long> samples = new ArrayList<>();
        do {
            Thread.sleep(500);
            System.gc();
            samples.add(heapAfterCollection() + buffers());
        } while (System.nanoTime() - end < 0 && goesOn.getAsBoolean());
        Collections.sort(samples);
        return samples.get(samples.size() / 2);
    }

    private static long heapAfterCollection() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static long buffers() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    private void report(long memory) {
        System.out.printf(
                "%,d exercises, %,d interrupted; %.1f MiB in use, heap and buffers; %d threads%n",
                clients.stream().mapToLong(client -> client.completed.sum()).sum(),
                clients.stream().mapToLong(client -> client.interrupted.sum()).sum(),
                memory / 1048576.0,
                Thread.activeCount());
    }

    private static boolean holdsOnlyRoot(Statistics tables) {
        return tables.exports() + tables.imports() <= 1 && tables.pendingCalls() + tables.servedCalls() == 0;
    }
}
