package dev.yonder.pool;

import dev.yonder.api.SpawnException;
import dev.yonder.api.Task;
import dev.yonder.concurrent.IdleStrategy;
import dev.yonder.concurrent.Threads;
import dev.yonder.spawn.Supervisor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One place in a pool. Its thread feeds a worker from the queue, and replaces the worker when that is needed. */
final class Slot implements Runnable {
    private static final int FAILURES_UNTIL_DOWN = 3;
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MAX_DOUBLINGS = 7;

    /** The outcome of starting its first worker. */
    final CompletableFuture<Boolean> started = new CompletableFuture<>();

    private final PoolOptions options;
    private final Supplier<Supervisor<?>> launcher;
    private final TaskQueue queue;
    private final Consumer<Throwable> onDown;
    private final IdleStrategy idle = IdleStrategy.yielding();
    private volatile @Nullable PooledWorker worker;
    private volatile boolean isStopped;
    private volatile boolean isDown;

    /** The workers in a row that have not lived to run a task. */
    private int failures;

    /** {@code onDown} is told the reason each time that a worker fails to start, from the third time in a row on. */
    Slot(PoolOptions options, Supplier<Supervisor<?>> launcher, TaskQueue queue, Consumer<Throwable> onDown) {
        this.options = options;
        this.launcher = launcher;
        this.queue = queue;
        this.onDown = onDown;
    }

    @Override
    public void run() {
        try {
            startWorker();
            started.complete(true);
        } catch (RuntimeException | Error e) {
            started.completeExceptionally(e);
            return;
        }
        while (queue.awaitTask(idle)) {
            Threads.attempt("Feeding a pool's worker", this::step);
        }
        PooledWorker last = worker;
        if (last != null) {
            last.closeWhenUnused();
        }
    }

    boolean isDown() {
        return isDown;
    }

    void shutDownNow() {
        isStopped = true;
        PooledWorker current = worker;
        if (current != null) {
            current.shutDownNow();
        }
    }

    void closeWorker() {
        PooledWorker current = worker;
        if (current != null) {
            current.close();
        }
    }

    private void step() {
        PooledWorker current = worker;
        if (current != null && isFit(current)) {
            TaskFuture<?> next = queue.poll();
            if (next != null) {
                failures = 0;
                current.run(next);
                // A stage that depends on the future has run on this thread, and may have interrupted it.
                Thread.interrupted();
            }
            if (isFit(current)) {
                return;
            }
        }
        queue.wakeOthers();
        closeWorker();
        worker = null;
        if (current != null && current.tasksRun() == 0 && !queue.isFinished()) {
            backOff(new SpawnException("Cannot spawn a worker: it ended before its first task", null));
        }
        try {
            if (!queue.isFinished()) {
                startWorker();
            }
        } catch (RuntimeException | Error e) {
            backOff(e);
        }
    }

    private boolean isFit(PooledWorker current) {
        return current.tasksRun() < options.renewAfter() ? current.isAlive() : current.isInUse();
    }

    private void startWorker() {
        PooledWorker fresh = new PooledWorker(launcher.get(), options.callTimeout());
        worker = fresh;
        if (isStopped) {
            fresh.shutDownNow();
        }
        Task<?> initializer = options.initializer();
        try {
            if (initializer != null) {
                fresh.initialize(initializer);
            }
        } catch (SpawnException e) {
            worker = null;
            fresh.close();
            throw e;
        }
        isDown = false;
    }

    /** After this pause, the next try also waits until there is a task. */
    private void backOff(Throwable failure) {
        if (isStopped) {
            return;
        }
        Threads.report("Replacing a pool's worker", failure);
        if (++failures >= FAILURES_UNTIL_DOWN) {
            isDown = true;
            onDown.accept(failure);
        }
        try {
            queue.pause(FIRST_PAUSE << Math.min(failures - 1, MAX_DOUBLINGS));
        } catch (InterruptedException e) {
            // Only a stage of a failed future can have done that, and it is not a request to end this thread.
        }
    }
}
