package dev.yonder.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.WorkerBuilder;
import dev.yonder.Yonder;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.SpawnException;
import dev.yonder.api.Task;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.WorkerPool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pool is an executor whose tasks run in other processes, at most once, and can always be stopped. */
class PoolTest {
    private static final WorkerPool TWO = quick().pool(2);
    private static final ThreadLocal<String> SETTING = new ThreadLocal<>();

    /** A task that says when it runs, and then waits in its worker until the test lets it go. */
    private static final class Held {
        final CompletableFuture<Long> pid = new CompletableFuture<>();
        final CompletableFuture<Boolean> released = new CompletableFuture<>();

        Task<Long> task() {
            LongConsumer wait = running -> {
                pid.complete(running);
                try {
                    released.get();
                } catch (InterruptedException | ExecutionException e) {
                    throw new IllegalStateException(e);
                }
            };
            return () -> {
                wait.accept(pid());
                return pid();
            };
        }
    }

    private static WorkerBuilder quick() {
        return Yonder.worker().jvmFlags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }

    private static long pid() {
        return ProcessHandle.current().pid();
    }

    private static long loop() {
        while (true) {
            Thread.onSpinWait();
        }
    }

    private static Task<Long> endless(CompletableFuture<Long> pid) {
        LongConsumer started = pid::complete;
        return () -> {
            started.accept(pid());
            return loop();
        };
    }

    private static Throwable failureOf(Future<?> future) {
        return assertThrows(ExecutionException.class, future::get).getCause();
    }

    private static void awaitExit(long pid) {
        ProcessHandle.of(pid).ifPresent(process -> process.onExit().join());
    }

    @AfterAll
    static void close() {
        TWO.close();
    }

    @Test
    void resultsAndExceptionsArriveAsFromAnyExecutor() throws Exception {
        int x = 20;
        assertEquals(21, TWO.submit(() -> Math.addExact(x, 1)).get());
        Callable<Long> callable = (Task<Long>) PoolTest::pid;
        assertNotEquals(pid(), TWO.submit(callable).get());
        assertInstanceOf(NumberFormatException.class, failureOf(TWO.submit(() -> Integer.parseInt("x"))));
        Future<Object> givesUp = TWO.submit(() -> {
            throw new CancellationException();
        });
        assertInstanceOf(CancellationException.class, failureOf(givesUp));
        assertFalse(givesUp.isCancelled());
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // Each call throws, so there is no future.
    void whatIsNoTaskIsRefusedAndNeverRunsHere() {
        AtomicInteger runs = new AtomicInteger();
        Callable<Integer> plain = runs::incrementAndGet;
        Runnable runnable = runs::incrementAndGet;
        Task<Integer> counting = () -> runs.incrementAndGet();
        CompletionService<Integer> service = new ExecutorCompletionService<>(TWO);
        List<Callable<?>> attempts = List.of(
                () -> TWO.submit(plain),
                () -> TWO.submit(runnable),
                () -> TWO.submit(runnable, 1),
                () -> TWO.invokeAll(List.of(counting, plain)),
                () -> TWO.invokeAny(List.of(counting, plain)),
                () -> CompletableFuture.supplyAsync(runs::incrementAndGet, TWO),
                () -> service.submit(plain),
                () -> service.submit(runnable, 1));
        attempts.forEach(attempt -> assertThrows(RejectedExecutionException.class, attempt::call));
        assertThrows(RejectedExecutionException.class, () -> TWO.execute(runnable));
        assertInstanceOf(RefusedException.class, failureOf(TWO.submit(() -> toString())));
        assertEquals(0, runs.get());
    }

    @Test
    void aCompletionServiceGivesTasksAsTheyEnd() throws Exception {
        CompletionService<Long> service = new ExecutorCompletionService<>(TWO);
        Held held = new Held();
        Future<Long> slow = service.submit(held.task());
        Future<Long> fast = service.submit((Task<Long>) () -> 7L);
        assertEquals(fast, service.take());
        assertEquals(7L, fast.get());
        held.released.complete(true);
        assertEquals(slow, service.take());
        assertNotEquals(pid(), slow.get());
    }

    @Test
    void aCrashFailsOnlyItsOwnTask() throws Exception {
        Held held = new Held();
        Future<Long> beside = TWO.submit(held.task());
        held.pid.get();
        Future<Integer> crash = TWO.submit(() -> {
            Runtime.getRuntime().halt(42);
            return 0;
        });
        Future<Integer> after = TWO.submit(() -> 1);
        String message =
                assertInstanceOf(MayHaveRunException.class, failureOf(crash)).getMessage();
        assertTrue(message.contains("exited with code 42"), message);
        assertEquals(1, after.get());
        held.released.complete(true);
        assertEquals(held.pid.get(), beside.get());
    }

    @Test
    void cancellingAndTimeoutsKillTheWorker() throws Exception {
        CompletableFuture<Long> pid = new CompletableFuture<>();
        Future<Long> cancelled = TWO.submit(endless(pid));
        Future<Long> late = TWO.submit(PoolTest::loop, Duration.ofMillis(100));
        pid.get();
        assertTrue(cancelled.cancel(true));
        awaitExit(pid.get());
        String message =
                assertInstanceOf(TimedOutException.class, failureOf(late)).getMessage();
        assertTrue(message.contains("timeout of 100 ms"), message);
        assertEquals(1, TWO.submit(() -> 1).get());
    }

    @Test
    void callTimeoutKillsTheWorkerButATasksOwnTimeoutDoesNot() throws Exception {
        try (WorkerPool pool =
                Yonder.builder().callTimeout(Duration.ofSeconds(3)).worker().pool(1)) {
            long first = pool.submit(PoolTest::pid).get();
            Future<Object> own = pool.submit(() -> {
                throw new TimedOutException("a service was slow", null);
            });
            assertInstanceOf(TimedOutException.class, failureOf(own));
            assertEquals(first, pool.submit(PoolTest::pid).get());
            assertInstanceOf(TimedOutException.class, failureOf(pool.submit(PoolTest::loop)));
            assertFalse(ProcessHandle.of(first).isPresent());
        }
    }

    @Test
    void invokeAnyTakesTheFirstSuccessAndStopsTheRest() throws Exception {
        Task<Long> failing = () -> Long.parseLong("x");
        assertEquals(3L, TWO.invokeAny(List.<Task<Long>>of(PoolTest::loop, failing, () -> 3L)));
        ExecutionException none =
                assertThrows(ExecutionException.class, () -> TWO.invokeAny(List.of(failing, failing)));
        assertInstanceOf(NumberFormatException.class, none.getCause());
        assertThrows(IllegalArgumentException.class, () -> TWO.invokeAny(List.<Task<Long>>of()));
    }

    @Test
    void aFullQueueMakesSubmittersWaitWithinTheirLimits() throws Exception {
        try (WorkerPool pool = quick().maxQueued(1).pool(1)) {
            Held held = new Held();
            CompletableFuture<Long> running = pool.submit(held.task());
            CompletableFuture<Long> stage = running.thenCompose(done -> pool.submit(PoolTest::pid));
            held.pid.get();
            Future<Integer> queued = pool.submit(() -> 1);

            List<Task<Integer>> more = List.of(() -> 1, () -> 2, () -> 3);
            assertTrue(pool.invokeAll(more, 10, MILLISECONDS).stream().allMatch(Future::isCancelled));
            assertThrows(TimeoutException.class, () -> pool.invokeAny(more, 10, MILLISECONDS));
            Thread.currentThread().interrupt();
            assertThrows(RejectedExecutionException.class, () -> pool.submit(() -> 1));
            assertTrue(Thread.interrupted());

            assertTrue(queued.cancel(true));
            Future<Integer> inItsPlace = pool.submit(() -> 2);
            held.released.complete(true);
            assertEquals(2, inItsPlace.get());
            assertEquals(held.pid.get(), stage.get());
            List<Integer> results = new ArrayList<>();
            for (Future<Integer> future : pool.invokeAll(more)) {
                results.add(future.get());
            }
            assertEquals(List.of(1, 2, 3), results);
        }
    }

    @Test
    void shutdownNowStopsEvenWhatAGentleCancelLeftRunning() throws Exception {
        try (WorkerPool pool = quick().pool(2)) {
            CompletableFuture<Long> pid = new CompletableFuture<>();
            Held held = new Held();
            Future<Long> looping = pool.submit(endless(pid));
            Future<Long> inCallback = pool.submit(held.task());
            Future<Integer> queued = pool.submit(() -> 1);
            CompletableFuture.allOf(pid, held.pid).get();
            assertTrue(looping.cancel(false));
            pool.shutdown();
            assertThrows(RejectedExecutionException.class, () -> pool.submit(() -> 1));
            assertFalse(pool.awaitTermination(10, MILLISECONDS));

            assertEquals(List.<Object>of(queued), List.<Object>copyOf(pool.shutdownNow()));
            assertTrue(pool.awaitTermination(30, SECONDS));
            assertTrue(queued.isCancelled());
            assertInstanceOf(MayHaveRunException.class, failureOf(inCallback));
            assertFalse(ProcessHandle.of(pid.get()).isPresent());
            assertFalse(ProcessHandle.of(held.pid.get()).isPresent());
        }
    }

    @Test
    void aReferenceKeepsItsWorkerUntilItIsReleasedOrThePoolIsClosed() throws Exception {
        WorkerPool pool = quick().renewAfter(1)
                .initializer(() -> {
                    SETTING.set("ready");
                    return new CountDownLatch(1);
                })
                .pool(1);
        List<Long> kept;
        long second;
        try (pool) {
            List<Long> list = pool.submit(() -> new ArrayList<>(List.of(pid()))).get();
            long first = pool.submit(PoolTest::pid).get();
            assertEquals(first, list.get(0));
            Yonder.release(list);

            Future<List<Long>> later = pool.submit(() -> new ArrayList<>(List.of(pid())));
            Future<String> setting = pool.submit(() -> SETTING.get());
            pool.shutdown();
            assertTrue(pool.awaitTermination(30, SECONDS));
            kept = later.get();
            second = kept.get(0);
            assertNotEquals(first, second);
            assertEquals("ready", setting.get());
            assertFalse(ProcessHandle.of(first).isPresent());
        }
        assertFalse(ProcessHandle.of(second).isPresent());
        assertThrows(NotRunException.class, () -> kept.add(1L));
    }

    @Test
    void anInitializerThatFailsAtFirstFailsThePool() {
        SpawnException failure = assertThrows(
                SpawnException.class,
                () -> quick().initializer(() -> Integer.parseInt("x")).pool(1));
        assertInstanceOf(NumberFormatException.class, failure.getCause());
    }

    @Test
    void anInitializerThatFailsLaterFailsTheWaitingTasksUntilItWorksAgain(@TempDir Path directory) throws Exception {
        String file = Files.createFile(directory.resolve("needed")).toString();
        AtomicInteger starts = new AtomicInteger();
        LongConsumer count = pid -> starts.incrementAndGet();
        try (WorkerPool pool = quick().initializer(() -> {
                    count.accept(pid());
                    return Files.size(Path.of(file));
                })
                .pool(1)) {
            Files.delete(Path.of(file));
            CompletableFuture<Long> pid = new CompletableFuture<>();
            CompletableFuture<Long> looping = pool.submit(endless(pid));
            List<Future<Integer>> waiting = List.of(pool.submit(() -> 1), pool.submit(() -> 2));
            pid.get();
            assertInstanceOf(TimeoutException.class, failureOf(looping.orTimeout(1, MILLISECONDS)));
            for (Future<Integer> future : waiting) {
                String message = assertInstanceOf(NotRunException.class, failureOf(future))
                        .getMessage();
                assertTrue(message.contains("NoSuchFileException"), message);
            }
            Files.createFile(Path.of(file));
            assertEquals(3, pool.submit(() -> 3).get());
            assertEquals(1 + 3 + 1, starts.get());
        }
    }

    @Test
    void aWorkerThatDiedWhileIdleCostsNoTask() throws Exception {
        try (WorkerPool pool = quick().pool(1)) {
            long first = pool.submit(PoolTest::pid).get();
            List<Long> probe = pool.submit(() -> new ArrayList<>(List.of(1L))).get();
            ProcessHandle.of(first).orElseThrow().destroyForcibly();
            awaitExit(first);
            assertThrows(RuntimeException.class, () -> probe.add(2L));
            assertNotEquals(first, pool.submit(PoolTest::pid).get());
        }
    }

    @Test
    void aTimeoutEndsSubprocessesAndDoesNotWaitForACallback() throws Exception {
        CompletableFuture<Long> subprocess = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        LongConsumer deaf = pid -> {
            subprocess.complete(pid);
            released.join();
        };
        try (WorkerPool pool = quick().pool(1)) {
            Future<Long> future = pool.submit(
                    () -> {
                        deaf.accept(new ProcessBuilder("sleep", "600").start().pid());
                        return 0L;
                    },
                    Duration.ofSeconds(4));

            assertThat(failureOf(future)).isInstanceOf(TimedOutException.class);
            released.complete(true);
            awaitExit(subprocess.getNow(null));
        }
    }

    @Test
    void aMethodOfAProxyRunsWhereItsObjectIsWhicheverWorkerTakesIt() throws Exception {
        List<Long> list = TWO.submit(() -> new ArrayList<>(List.of(pid()))).get();
        Held first = new Held();
        Held second = new Held();
        List<Future<Long>> both = List.of(TWO.submit(first.task()), TWO.submit(second.task()));
        Held inOwner = first.pid.get().equals(list.get(0)) ? first : second;
        second.pid.get();
        (inOwner == first ? second : first).released.complete(true);

        try {
            assertEquals(1, TWO.submit(list::size).get());
        } finally {
            inOwner.released.complete(true);
        }
        assertNotEquals(both.get(0).get(), both.get(1).get());
        Yonder.release(list);
    }
}
