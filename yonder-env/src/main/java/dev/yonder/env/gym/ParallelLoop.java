package dev.yonder.env.gym;

import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.Timer;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a body for each row, again and again, on as many threads as its earlier runs have shown to pay. Quick rows stay on
 * the caller's thread. Slow rows get a thread each, whatever the number of cores, since they may be waiting.
 */
final class ParallelLoop {
    static final int MAX_THREADS = 256;

    /** The least work for which it pays to wake a thread. */
    private static final long WORK_FOR_A_THREAD = TimeUnit.MICROSECONDS.toNanos(200);
    /** The first run has no measure yet, and calls for help when it has taken this long. */
    private static final long FIRST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(5);

    private static final int CHUNKS_FOR_A_THREAD = 4;
    private static final Executor HELPERS = Executors.newCachedThreadPool(body -> Threads.create("env-copy", body));

    private final int rows;
    private final int mostThreads;
    private final boolean adapts;
    /** The time that the rows of the last three runs took together. The median ignores one pause, or one quick run. */
    private final long[] work = new long[3];

    private long runs;

    /** With 0 {@code threads}, it chooses their number itself. */
    ParallelLoop(int rows, int threads) {
        this.rows = rows;
        this.mostThreads = Math.min(rows, threads == 0 ? MAX_THREADS : threads);
        this.adapts = threads == 0 && rows > 1;
    }

    /** Returns when no row is running. If any has thrown, it throws the first such failure; other rows may not have run. */
    void run(IntConsumer body) {
        int threads = adapts && runs > 0 ? threadsThatPay() : mostThreads;
        long took;
        if (threads == 1) {
            took = runRows(body, 0, rows);
        } else {
            took = new Run(body, threads).complete(adapts && runs == 0 ? FIRST_PATIENCE : 0);
        }
        if (runs++ == 0) {
            Arrays.fill(work, took);
        }
        work[(int) (runs % work.length)] = took;
    }

    private int threadsThatPay() {
        long median = Math.max(Math.min(work[0], work[1]), Math.min(Math.max(work[0], work[1]), work[2]));
        long threads = Math.min(median / WORK_FOR_A_THREAD, mostThreads);
        if (threads <= 1) {
            return 1;
        }
        return (int)
                (threads == mostThreads && median / rows >= WORK_FOR_A_THREAD
                        ? threads
                        : Math.min(threads, Runtime.getRuntime().availableProcessors()));
    }

    /** Returns the time that it took. */
    private long runRows(IntConsumer body, int from, int to) {
        long start = System.nanoTime();
        int row = from;
        try {
            for (; row < to; row++) {
                body.accept(row);
            }
        } catch (RuntimeException | Error e) {
            if (rows > 1) {
                e.addSuppressed(new InCopy(row));
            }
            throw e;
        }
        return System.nanoTime() - start;
    }

    /** Says which row has failed, without changing the class of its exception. */
    private static final class InCopy extends RuntimeException {
        private static final long serialVersionUID = 1;

        InCopy(int row) {
            super("in copy " + row, null, false, false);
        }
    }

    /** One run, whose threads take chunks of rows until none is left. */
    private final class Run {
        private final IntConsumer body;
        private final int chunk;
        private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
        private final AtomicInteger nextRow = new AtomicInteger();
        private final AtomicInteger helpersLeft;
        private final CountDownLatch chunksLeft;
        private final AtomicLong took = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final Set<Thread> working = ConcurrentHashMap.newKeySet();

        Run(IntConsumer body, int threads) {
            this.body = body;
            this.chunk = Math.max(1, rows / (threads * CHUNKS_FOR_A_THREAD));
            this.helpersLeft = new AtomicInteger(threads - 1);
            this.chunksLeft = new CountDownLatch((rows + chunk - 1) / chunk);
        }

        /** Returns the time that the rows took together. */
        long complete(long patience) {
            if (patience == 0) {
                recruit();
            } else {
                Timer.after(patience, this::recruit);
            }
            takeChunks();
            awaitHelpers();
            Throwable thrown = failure.get();
            if (thrown != null) {
                ParallelLoop.<RuntimeException>rethrow(thrown);
            }
            return took.get();
        }

        /** Each helper calls two more, so that they start in logarithmic time, and none does once the rows are taken. */
        private void recruit() {
            for (int i = 0; i < 2 && nextRow.get() < rows && helpersLeft.getAndDecrement() > 0; i++) {
                // Without the helper, the threads that are there take its rows.
                Threads.attempt("Starting a thread for an env's copies", () -> HELPERS.execute(this::help));
            }
        }

        private void help() {
            Thread helper = Thread.currentThread();
            ClassLoader own = helper.getContextClassLoader();
            helper.setContextClassLoader(loader);
            working.add(helper);
            try {
                recruit();
                takeChunks();
            } finally {
                working.remove(helper);
                helper.setContextClassLoader(own);
            }
        }

        private void takeChunks() {
            for (int from = nextRow.getAndAdd(chunk); from < rows; from = nextRow.getAndAdd(chunk)) {
                try {
                    if (failure.get() == null) {
                        took.addAndGet(runRows(body, from, Math.min(from + chunk, rows)));
                    }
                } catch (Throwable e) {
                    failure.compareAndSet(null, e);
                    if (e instanceof InterruptedException || e.getCause() instanceof InterruptedException) {
                        working.forEach(Thread::interrupt);
                    }
                } finally {
                    chunksLeft.countDown();
                }
            }
        }

        /** An interrupt is passed on to the helpers. The wait goes on, since they are still using the envs. */
        private void awaitHelpers() {
            boolean interrupted = false;
            while (chunksLeft.getCount() > 0) {
                try {
                    chunksLeft.await();
                } catch (InterruptedException e) {
                    interrupted = true;
                    working.forEach(Thread::interrupt);
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Kotlin's and Scala's envs throw checked exceptions without declaring them. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
