package dev.yonder.trials;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.Yonder;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.Task;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.WorkerPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A pool of two finishes 10,000 tasks, of which 20 halt their JVM and 20 never end. */
class PoolTrial {
    private static final int TASKS = 10_000;
    private static final int EXIT_CODE = 42;

    private record Answer(long square, long pid) {}

    /** Writes its number to a file first, which shows how often it was started even if it crashes. */
    private record Numbered(int number, String log) implements Task<Answer> {
        boolean halts() {
            return number % 500 == 100;
        }

        boolean neverEnds() {
            return number % 500 == 101;
        }

        @Override
        public Answer call() throws IOException {
            Files.writeString(Path.of(log), number + "\n", APPEND);
            if (halts()) {
                Runtime.getRuntime().halt(EXIT_CODE);
            }
            while (neverEnds()) {
                Thread.onSpinWait();
            }
            return new Answer((long) number * number, ProcessHandle.current().pid());
        }
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void everyOtherResultIsRightAndNoProcessIsLeft(@TempDir Path directory) throws Exception {
        String log = Files.createFile(directory.resolve("started")).toString();
        List<Numbered> tasks =
                IntStream.range(0, TASKS).mapToObj(i -> new Numbered(i, log)).toList();
        List<Future<Answer>> futures = new ArrayList<>();
        // The initializer loads the classes, so that a fresh worker starts an endless task well before its timeout.
        try (WorkerPool pool = Yonder.worker()
                .initializer(new Numbered(-1, log))
                .maxQueued(100)
                .pool(2)) {
            for (Numbered task : tasks) {
                futures.add(task.neverEnds() ? pool.submit(task, Duration.ofSeconds(1)) : pool.submit(task));
            }
        }

        assertEquals(List.of(), ProcessHandle.current().descendants().toList());
        for (Numbered task : tasks) {
            Future<Answer> future = futures.get(task.number());
            assertTrue(future.isDone());
            if (task.halts()) {
                Throwable crash = assertInstanceOf(MayHaveRunException.class, failureOf(future));
                assertTrue(String.valueOf(crash).contains("exited with code " + EXIT_CODE), crash::toString);
            } else if (task.neverEnds()) {
                assertInstanceOf(TimedOutException.class, failureOf(future));
            } else {
                assertEquals((long) task.number() * task.number(), future.get().square());
                assertNotEquals(ProcessHandle.current().pid(), future.get().pid());
            }
        }
        List<Integer> started = Files.readAllLines(Path.of(log)).stream()
                .map(Integer::valueOf)
                .filter(number -> number >= 0)
                .sorted()
                .toList();
        assertEquals(IntStream.range(0, TASKS).boxed().toList(), started);
    }

    private static Throwable failureOf(Future<?> future) {
        return Objects.requireNonNull(
                assertThrows(ExecutionException.class, future::get).getCause());
    }
}
