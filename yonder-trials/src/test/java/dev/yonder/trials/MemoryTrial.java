package dev.yonder.trials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An owner with 200 MiB hands large objects to a holder that has no reason of its own to collect garbage. */
class MemoryTrial {
    private static final int COUNT = Integer.getInteger("memory.objects", 10_000);
    private static final int LARGE = 3_000_000;
    private static final String G1 = "-XX:+UseG1GC";

    private final List<Worker<Warehouse>> workers = new ArrayList<>();
    private final List<Process> pythons = new ArrayList<>();

    @AfterEach
    void stop() {
        pythons.forEach(Process::destroyForcibly);
        workers.forEach(Worker::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {G1, "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseZGC"})
    void aClientDropsResults(String collector) throws Exception {
        int count = collector.equals(G1) ? COUNT : COUNT / 20;
        assertThat(huge(collector).fetchAndDrop(small(collector).serve(), 1, count, LARGE))
                .isEqualTo((long) count * LARGE);
    }

    @Test
    void eachResultTakesAFifthOfTheHeap() throws Exception {
        assertThat(huge(G1).fetchAndDrop(start("-Xmx1g", G1).serve(), 1, 30, 200 << 20))
                .isEqualTo(30L * (200 << 20));
    }

    @ParameterizedTest
    @ValueSource(strings = {G1, "-XX:MaxDirectMemorySize=40m"})
    void theResultsHoldDirectBuffers(String flag) {
        Store store = small(flag);
        for (int i = 0; i < 600; i++) {
            assertThat(store.makeDirect(1 << 20).getAsInt()).isEqualTo(1 << 20);
        }
    }

    @Test
    void aFrozenHolderStallsNobodyElse() throws Exception {
        Warehouse owner = small(G1);
        Warehouse frozen = huge(G1);
        frozen.fetchAndKeep(owner.serve(), 1, 1);
        String pid = String.valueOf(frozen.pid());
        Store store = Yonder.withTimeout(owner, Duration.ofSeconds(5));
        assertThat(new ProcessBuilder("bash", "-c", "kill -STOP " + pid).start().waitFor())
                .isZero();
        try {
            for (int i = 0; i < 160; i++) {
                assertThat(store.makeAndGrow(1).getAsInt()).isOne();
            }
        } finally {
            new ProcessBuilder("bash", "-c", "kill -CONT " + pid).start().waitFor();
        }
    }

    @Test
    void aServerDropsArguments() {
        Warehouse holder = huge(G1);
        assertThat(small(G1).pass(holder.serve(), COUNT, LARGE)).isEqualTo((long) COUNT * LARGE);
        assertThat(holder.fullCollections()).as("collections").isBetween(1L, COUNT / 20L);
    }

    @Test
    void aServerDropsTheArgumentsOfOneWayCalls() {
        Warehouse holder = huge(G1);
        small(G1).passOneWay(holder.serve(), COUNT / 10, LARGE);
        assertThat(holder.fullCollections()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {G1, "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseZGC"})
    void theOwnerIsHalfFullAlreadyAndItsObjectsAreSmaller(String collector) throws Exception {
        Warehouse owner = small(collector);
        owner.occupy(110);
        assertThat(huge(G1).fetchAndDrop(owner.serve(), 4, COUNT / 10, 100_000)).isEqualTo(4L * (COUNT / 10) * 100_000);
    }

    @Test
    void theOwnerIgnoresRequestsToCollect() throws Exception {
        assertThat(huge(G1).fetchAndDrop(small("-XX:+DisableExplicitGC").serve(), 1, COUNT / 10, LARGE))
                .isEqualTo((long) (COUNT / 10) * LARGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {G1, "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseZGC"})
    void aClientThatDropsOnlySmallProxiesIsNeverMadeToCollect(String collector) throws Exception {
        Warehouse modest = huge(G1);
        String address = small(collector).serve();
        int count = collector.equals(G1) ? COUNT : COUNT / 4;
        modest.fetchSmall(address, 10 * count, 20_000);
        modest.fetchSmall(address, count / 10, LARGE);
        assertThat(modest.fullCollections()).isZero();
    }

    @Test
    void norBecauseAnotherClientDropsLargeOnes() throws Exception {
        Warehouse modest = huge(G1);
        String address = small(G1).serve();
        modest.fetchSmall(address, COUNT, 0);
        huge(G1).fetchAndDrop(address, 1, COUNT / 10, LARGE);
        assertThat(modest.fullCollections()).isZero();
    }

    @Test
    void objectsThatAreInUseCauseNoStorm() {
        Warehouse holder = huge(G1);
        String address = small(G1).serve();
        holder.fetchAndKeep(address, 1700, 100_000);
        holder.fetchSmall(address, COUNT, 100_000);
        assertThat(holder.fullCollections()).isBetween(1L, 3L);
    }

    @Test
    void pythonDropsResultsInCycles() throws IOException {
        assertThat(python("fetch", small(G1).serve()).inputReader().readLine())
                .isEqualTo(String.valueOf((long) COUNT * LARGE));
    }

    @Test
    void javaDropsPythonsArguments() throws IOException {
        assertPeak(python("pass", huge(G1).serve()));
    }

    @Test
    void javaDropsPythonsResults() throws Exception {
        Process python = python("serve", "tcp://127.0.0.1:0");
        assertThat(huge(G1).fetchAndDrop(python.inputReader().readLine(), 1, COUNT, LARGE))
                .isEqualTo((long) COUNT * LARGE);
        python.getOutputStream().close();
        assertPeak(python);
    }

    private static void assertPeak(Process python) throws IOException {
        assertThat(Integer.parseInt(python.inputReader().readLine()))
                .as("Python's peak in MiB")
                .isLessThan(200);
    }

    private Warehouse small(String flag) {
        return start("-Xmx200m", flag);
    }

    private Warehouse huge(String collector) {
        return start("-Xmx16g", "-Xmn1g", collector);
    }

    private Warehouse start(String... flags) {
        Worker<Warehouse> worker = Yonder.worker().jvmFlags(flags).spawn(Warehouse.class);
        workers.add(worker);
        return worker.proxy();
    }

    private Process python(String role, String address) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "target/venv/bin/python",
                        "yonder-trials/src/test/python/warehouse.py",
                        role,
                        address,
                        String.valueOf(COUNT),
                        String.valueOf(LARGE))
                .redirectError(Redirect.INHERIT);
        builder.environment().put("PYTHONPATH", "python/src");
        Process process = builder.start();
        pythons.add(process);
        return process;
    }
}
