package dev.yonder.concurrent;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The process's worker threads. They are daemons, and end when idle. */
public final class Workers {
    private static final long RETRY = TimeUnit.MILLISECONDS.toNanos(10);

    private static final ThreadPoolExecutor POOL = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            Threads.IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            body -> Threads.create("worker", body));

    private Workers() {}

    public static void run(Runnable work) {
        insist(() -> POOL.execute(work));
    }

    /** Repeats {@code start} until the system has a thread for it, since a read token or a guard may be waiting for that. */
    public static void insist(Runnable start) {
        try {
            start.run();
        } catch (OutOfMemoryError noThread) {
            Heap.awaitRoom();
            Timer.after(RETRY, () -> insist(start));
        }
    }
}
