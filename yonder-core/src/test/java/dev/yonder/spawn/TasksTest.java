package dev.yonder.spawn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.Yonder;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteEnum;
import dev.yonder.api.Task;
import dev.yonder.api.Worker;
import dev.yonder.api.YonderException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Code that is sent to a worker runs there, or is refused. */
class TasksTest {
    private static final Worker<Void> WORKER = Yonder.worker().start();
    private static final CyclicBarrier FOUR = new CyclicBarrier(4);

    private int offset = 1;

    public static class Tally {
        private int count;

        public int next() {
            return ++count;
        }

        public void giveUp() {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted");
        }

        public long where() {
            return pid();
        }

        public int meet() throws Exception {
            return FOUR.await(20, TimeUnit.SECONDS);
        }
    }

    record Place(int offset) implements LongSupplier {
        @Override
        public long getAsLong() {
            return pid() + offset;
        }
    }

    record Twice(Task<Long> inner) implements Task<List<Long>> {
        @Override
        public List<Long> call() throws Exception {
            return List.of(inner.call(), pid());
        }
    }

    static final class Fill implements Task<Tally> {
        private final long[] target;

        Fill(long[] target) {
            this.target = target;
        }

        @Override
        public Tally call() {
            Arrays.fill(target, pid());
            return new Tally();
        }
    }

    static final class Counting implements Task<Integer> {
        private int runs;

        @Override
        public Integer call() {
            return ++runs;
        }
    }

    enum Constant implements Task<Long> {
        PID;

        @Override
        public Long call() {
            return pid();
        }
    }

    interface Step extends LongUnaryOperator, Serializable {}

    static long pid() {
        return ProcessHandle.current().pid();
    }

    @AfterAll
    static void close() {
        WORKER.close();
    }

    @Test
    void everyKindOfLambdaRunsInTheWorker() throws Exception {
        assertNotEquals(pid(), WORKER.pid());
        assertEquals(WORKER.pid(), WORKER.call(() -> pid()));
        assertEquals(WORKER.pid(), WORKER.call(TasksTest::pid));
        LongSupplier place = new Place(2);
        assertEquals(WORKER.pid() + 2, WORKER.call(place::getAsLong));
        assertEquals("text", WORKER.call(" text "::strip));
        Tally tally = WORKER.call(Tally::new);
        assertEquals(WORKER.pid(), WORKER.call(tally::where));
        assertEquals(1, tally.next());
        assertEquals(2, WORKER.call(() -> tally.next()));
        assertSame(tally, WORKER.call(() -> tally));
        assertNull(WORKER.call(() -> null));
    }

    @Test
    void nestedLambdasGoWithIt() throws Exception {
        int count = 3;
        Task<Long> inner = () -> IntStream.range(0, count).mapToLong(i -> pid()).sum();
        Step step = number -> number - pid();
        assertEquals(2 * WORKER.pid(), WORKER.call(() -> step.applyAsLong(inner.call())));
        assertEquals(WORKER.pid() * 3, WORKER.call(inner::call));
    }

    @Test
    void recordsAndImmutableClassesAreCopied() throws Exception {
        assertEquals(List.of(WORKER.pid(), WORKER.pid()), WORKER.call(new Twice(TasksTest::pid)));
        assertEquals(List.of(WORKER.pid(), WORKER.pid()), WORKER.call(new Twice(Constant.PID)));
        assertEquals(WORKER.pid(), WORKER.call(Constant.PID));
        long[] filled = new long[2];
        assertEquals(WORKER.pid(), WORKER.call(new Fill(filled)).where());
        assertArrayEquals(new long[] {WORKER.pid(), WORKER.pid()}, filled);
    }

    @Test
    void capturedValuesCrossAsArgumentsDo() throws Exception {
        byte small = 1;
        char letter = 'x';
        long wide = 2;
        float half = 0.5f;
        Object boxed = 7L;
        String absent = null;
        LocalDate day = LocalDate.of(2020, 2, 29);
        Task<List<Object>> values = () -> List.of(small, letter, wide, half, boxed, absent == null, day, new Place(1));
        assertEquals(values.call(), WORKER.call(values));

        int[] numbers = {3, 1, 2};
        int[] alias = numbers;
        List<Long> heard = new ArrayList<>();
        LongConsumer listener = number -> heard.add(number - pid());
        assertTrue(WORKER.call(() -> {
            Arrays.sort(numbers);
            heard.add(5L);
            listener.accept(pid());
            return numbers == alias;
        }));
        assertArrayEquals(new int[] {1, 2, 3}, numbers);
        assertEquals(List.of(5L, WORKER.pid() - pid()), heard);
    }

    @Test
    void collectionsThatItMakesAreUsable() throws Exception {
        List<Tally> tallies = WORKER.call(() -> new ArrayList<>(List.of(new Tally())));
        assertEquals(WORKER.pid(), tallies.get(0).where());
        assertEquals(
                WORKER.pid(), WORKER.call(() -> List.of(new Tally())).get(0).where());
        Map<String, Place> places = WORKER.call(() -> new HashMap<>(Map.of("a", new Place(1))));
        assertEquals(Map.of("a", new Place(1)), places);
    }

    @Test
    void exceptionsArriveAsThemselves() {
        NoSuchFileException missing =
                assertThrows(NoSuchFileException.class, () -> WORKER.call(() -> Files.size(Path.of("no such file"))));
        assertEquals("no such file", missing.getFile());
        assertThrows(NumberFormatException.class, () -> WORKER.call(() -> Integer.parseInt("x")));
    }

    @Test
    void codeThatWouldRunHereIsRefused() {
        assertRefused("it captures this, a TasksTest", () -> offset++);
        assertRefused("it captures this, a TasksTest", new Task<Integer>() {
            @Override
            public Integer call() {
                return offset++;
            }
        });
        Tally local = new Tally();
        assertRefused("Tally::next is bound to an object that stays in this process", local::next);
        Callable<Integer> plain = local::next;
        assertRefused("it holds a lambda (Callable)", () -> plain.call());
        assertRefused("it holds a lambda (Callable)", plain::call);
        List<Runnable> steps = List.of(local::next);
        assertRefused("it holds a lambda (Runnable)", () -> steps.size());
        assertRefused("Counting.runs is not final", new Counting());
        assertEquals(1, offset);
        assertEquals(1, local.next());
    }

    @Test
    void callsAndTasksOverlap() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (Worker<Tally> worker = Yonder.spawn(Tally.class)) {
            Tally tally = worker.proxy();
            Callable<Integer> call = tally::meet;
            Callable<Integer> task = () -> worker.call(() -> tally.meet());
            int sum = 0;
            for (Future<Integer> arrival : threads.invokeAll(List.of(call, task, call, task))) {
                sum += arrival.get();
            }
            assertEquals(0 + 1 + 2 + 3, sum);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void isKilledAndRestartedByHand() throws Exception {
        Worker<Void> worker = Yonder.worker().start();
        try (worker) {
            assertThrows(IllegalStateException.class, worker::proxy);
            Tally old = worker.call(Tally::new);
            long first = worker.pid();
            LongConsumer killer = pid -> worker.kill();
            YonderException cut = assertThrows(
                    MayHaveRunException.class,
                    () -> worker.call(() -> {
                        killer.accept(pid());
                        return 1;
                    }));
            assertTrue(cut.getMessage().contains("exited with code 137 (SIGKILL)"), cut.getMessage());
            assertFalse(ProcessHandle.of(first).isPresent());
            assertThrows(NotRunException.class, () -> worker.call(() -> 1));

            worker.restart();
            assertNotEquals(first, worker.pid());
            assertEquals(worker.pid(), worker.call(TasksTest::pid));
            assertThrows(NotRunException.class, old::next);
            worker.kill();
            assertThrows(NotRunException.class, () -> worker.call(() -> 1));
        }
        assertThrows(IllegalStateException.class, worker::restart);
    }

    private static void assertRefused(String reason, Task<?> task) {
        RefusedException refused = assertThrows(RefusedException.class, () -> WORKER.call(task));
        assertTrue(refused.getMessage().contains(reason), refused.getMessage());
        assertFalse(refused.mayHaveRun());
    }

    @Test
    void aRecordUnderAnInterfaceIsCopiedBothWays() throws Exception {
        LongSupplier place = new Place(0);
        record Holder(LongSupplier inner) {}
        Holder nested = new Holder(place);

        assertThat(WORKER.call(() -> place instanceof Place ? place.getAsLong() : 0L))
                .isEqualTo(WORKER.pid());
        assertThat(WORKER.<LongSupplier>call(() -> new Place(0))).isExactlyInstanceOf(Place.class);
        assertThatThrownBy(() -> WORKER.call(() -> nested.inner().getAsLong()))
                .hasMessageContaining("would run in this process");
    }

    @Test
    void aTaskThatIsFetchedFromTheParentIsRefused() {
        List<Task<Long>> tasks = new ArrayList<>();
        tasks.add(() -> pid());

        assertThatThrownBy(() -> WORKER.call(() -> tasks.get(0).call()))
                .hasMessageContaining("would run in this process");
    }

    @Test
    void aStandInGainsNothingFromTrust() {
        Object policy = new RemoteEnum("org.junit.jupiter.api.io.CleanupMode", "NEVER");

        assertThatThrownBy(() -> WORKER.call(() -> policy.toString())).hasMessageContaining("not a known type");
    }

    @Test
    void anArrayThatItsListenerHasCapturedTooMustNotChange() throws Exception {
        int[] counts = {1};
        List<Integer> heard = new ArrayList<>();
        IntConsumer reader = index -> heard.add(counts[index]);
        IntConsumer writer = index -> counts[index] += 10;

        assertEquals(1, WORKER.call(() -> {
            reader.accept(0);
            return counts[0];
        }));
        assertEquals(List.of(1), heard);
        assertThatThrownBy(() -> WORKER.call(() -> {
                    writer.accept(0);
                    return ++counts[0];
                }))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("also captured by its callback");
    }

    @Test
    void aLambdaThatTheJdkHasMadeIsRefusedWithTheRemedyThatWorks() throws Exception {
        Comparator<String> byLength = Comparator.comparing(String::length);
        List<String> words = List.of("three", "two");

        assertRefused("A method of Comparator made it", () -> Collections.min(words, byLength));
        assertRefused("call that method inside the task", () -> Collections.min(words, byLength));
        assertEquals("two", WORKER.call(() -> Collections.min(words, Comparator.comparing(String::length))));
    }

    @Test
    void tasksThatCaptureOneLockObjectLockOneProxy() throws Exception {
        Object lock = new Object();
        List<Boolean> held = new ArrayList<>();
        Task<Boolean> isHeld = () -> Thread.holdsLock(lock);
        IntConsumer meanwhile = unused -> held.add(assertDoesNotThrow(() -> WORKER.call(isHeld)));

        WORKER.call(() -> {
            synchronized (lock) {
                meanwhile.accept(0);
            }
            meanwhile.accept(0);
            return null;
        });
        assertEquals(List.of(true, false), held);
    }

    @Test
    void theInterruptFlagGoesWithItAndComesBack() throws Exception {
        Thread.currentThread().interrupt();
        assertTrue(WORKER.call(() -> Thread.currentThread().isInterrupted()));
        assertTrue(WORKER.call(Thread::interrupted));
        assertFalse(Thread.interrupted());

        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> WORKER.call(() -> new SynchronousQueue<String>().take()));
        assertFalse(Thread.interrupted());

        Tally tally = WORKER.call(Tally::new);
        assertThrows(IllegalStateException.class, tally::giveUp);
        assertRefused("it captures this", () -> offset++);
        assertTrue(Thread.interrupted());
    }
}
