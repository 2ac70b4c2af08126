package dev.yonder.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.SpawnException;
import dev.yonder.api.Task;
import dev.yonder.api.TimedOutException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Durations;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.objects.marshal.Tasks;
import dev.yonder.spawn.Supervisor;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One process of a pool. The thread that made it runs tasks in it, one at a time, and any thread can stop them. */
final class PooledWorker {
    private static final long USE_CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Supervisor<?> process;
    private final @Nullable Duration callTimeout;
    private final Thread owner = Thread.currentThread();
    private long tasksRun;

    @GuardedBy("this")
    private @Nullable TaskFuture<?> running;

    /** Why the pool has killed the process. It is set once, under the lock. */
    private volatile @Nullable Stop stop;

    private enum Stop {
        CANCELLED,
        TIMED_OUT,
        SHUT_DOWN
    }

    /** Leaves the result behind, since a proxy of it would keep the worker from being renewed. */
    private record Initializer(Task<?> task) implements Task<@Nullable Void> {
        @Override
        public @Nullable Void call() throws Exception {
            task.call();
            return null;
        }
    }

    PooledWorker(Supervisor<?> process, @Nullable Duration callTimeout) {
        this.callTimeout = callTimeout;
        this.process = process;
    }

    void initialize(Task<?> initializer) {
        try {
            process.call(new Initializer(initializer));
        } catch (Throwable e) {
            process.kill();
            throw new SpawnException("Cannot spawn a worker: its initializer failed with " + e, e);
        }
    }

    <R extends @Nullable Object> void run(TaskFuture<R> future) {
        Task<R> task = future.takeTask();
        if (!begin(future)) {
            future.cancel(false);
            return;
        }
        tasksRun++;
        Duration timeout = future.timeout;
        Timer.Alarm alarm = timeout == null ? null : Timer.after(Durations.nanos(timeout), () -> timeOut(future, task));
        Deadline callLimit = Deadline.after(callTimeout);
        R result;
        try {
            result = process.call(task);
        } catch (Throwable e) {
            if (callLimit.hasPassed()) {
                // Only the wait has ended. The task may still be running.
                process.kill();
            }
            future.fail(end(alarm) ? e : whyStopped(task, timeout));
            return;
        }
        if (end(alarm)) {
            future.succeed(result);
        } else {
            future.fail(whyStopped(task, timeout));
        }
    }

    long tasksRun() {
        return tasksRun;
    }

    boolean isAlive() {
        return stop == null && process.isAlive();
    }

    /** Whether this process still has proxies of its objects. */
    boolean isInUse() {
        return isAlive() && process.hasReferences();
    }

    /** Never blocks. */
    synchronized void shutDownNow() {
        kill(Stop.SHUT_DOWN);
    }

    /** Waits until the process is gone. */
    void close() {
        if (stop != null) {
            process.kill();
        }
        process.close();
    }

    void closeWhenUnused() {
        if (isInUse()) {
            Timer.after(USE_CHECK_NANOS, () -> Workers.run(this::closeWhenUnused));
        } else {
            close();
        }
    }

    private synchronized boolean begin(TaskFuture<?> future) {
        if (stop != null || !future.start(() -> stop(future, Stop.CANCELLED))) {
            return false;
        }
        running = future;
        return true;
    }

    /** Returns false if the task was stopped. From here on, nothing that is meant for it can hit the next task. */
    private boolean end(Timer.@Nullable Alarm alarm) {
        if (alarm != null) {
            alarm.cancel();
        }
        synchronized (this) {
            running = null;
            Thread.interrupted();
            if (stop == null) {
                return true;
            }
        }
        process.kill();
        return false;
    }

    /** The future does not wait for the owner, which may be in a callback that ignores interrupts. */
    private synchronized void timeOut(TaskFuture<?> future, Task<?> task) {
        if (future.equals(running)) {
            kill(Stop.TIMED_OUT);
            Workers.run(() -> {
                process.kill();
                future.fail(whyStopped(task, future.timeout));
            });
        }
    }

    private synchronized void stop(TaskFuture<?> future, Stop reason) {
        if (future.equals(running)) {
            kill(reason);
        }
    }

    @GuardedBy("this")
    private void kill(Stop reason) {
        if (stop == null) {
            stop = reason;
            Workers.run(process::kill);
            if (running != null) {
                // The task may be waiting in a callback, which runs on that thread.
                owner.interrupt();
            }
        }
    }

    private RuntimeException whyStopped(Task<?> task, @Nullable Duration timeout) {
        String killed = Tasks.label(task) + ": its worker (pid " + process.pid() + ") was killed ";
        return stop == Stop.TIMED_OUT && timeout != null
                ? new TimedOutException(
                        killed + "when the task had run for its timeout of " + Durations.text(timeout), null)
                : new MayHaveRunException(killed + "by shutdownNow; the task may have run", null);
    }
}
