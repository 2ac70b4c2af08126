package dev.yonder.link;

import dev.yonder.transport.Threads;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The process's worker threads and its timer. All are daemons, and end when idle. */
public final class Workers {
    private static final long RETRY = TimeUnit.MILLISECONDS.toNanos(10);

    private static final ThreadPoolExecutor POOL = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            Threads.IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            body -> Threads.create("worker", body));

    private static final ScheduledThreadPoolExecutor TIMER =
            new ScheduledThreadPoolExecutor(1, body -> Threads.create("timer", body));

    static {
        TIMER.setRemoveOnCancelPolicy(true);
        TIMER.setKeepAliveTime(Threads.IDLE_MILLIS, TimeUnit.MILLISECONDS);
        TIMER.allowCoreThreadTimeOut(true);
    }

    private Workers() {}

    public static void run(Runnable work) {
        insist(() -> POOL.execute(work));
    }

    /** Repeats {@code start} until the system has a thread for it, since a baton or a guard may be waiting for that. */
    static void insist(Runnable start) {
        try {
            start.run();
        } catch (OutOfMemoryError noThread) {
            after(RETRY, () -> insist(start));
        }
    }

    /** Runs {@code action}, which must not block or run user code, on the timer thread. */
    public static void after(long nanos, Runnable action) {
        var unused = alarm(nanos, action);
    }

    /** Like {@link #after}, but can be cancelled. */
    public static Future<?> alarm(long nanos, Runnable action) {
        return TIMER.schedule(action, nanos, TimeUnit.NANOSECONDS);
    }
}
