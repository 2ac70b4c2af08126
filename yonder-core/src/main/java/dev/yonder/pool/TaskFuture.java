package dev.yonder.pool;

import dev.yonder.api.Task;
import dev.yonder.concurrent.IdleStrategy;
import dev.yonder.concurrent.Yielding;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A submitted task and its outcome. Whoever completes it from outside has no more use for the task, which is stopped. */
final class TaskFuture<R extends @Nullable Object> extends CompletableFuture<R> implements RunnableFuture<R> {
    final @Nullable Duration timeout;

    private final Consumer<TaskFuture<?>> dequeue;
    private @Nullable Task<R> task;
    private volatile @Nullable Runnable stop;

    TaskFuture(Task<R> task, @Nullable Duration timeout, Consumer<TaskFuture<?>> dequeue) {
        this.task = task;
        this.timeout = timeout;
        this.dequeue = dequeue;
    }

    /** Hands the task over, so that a future which is kept does not keep what the task has captured. */
    Task<R> takeTask() {
        Task<R> taken = Objects.requireNonNull(task);
        task = null;
        return taken;
    }

    /** Returns false if the task is no longer wanted. Otherwise {@code stopTask} is run when that happens. */
    boolean start(Runnable stopTask) {
        stop = stopTask;
        return !isDone();
    }

    void succeed(R result) {
        super.complete(result);
    }

    /** The wrapper keeps a task's own {@code CancellationException} from looking like a cancellation. */
    void fail(Throwable failure) {
        super.completeExceptionally(new CompletionException(failure));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean wasOpen = !isDone();
        boolean isCancelled = super.cancel(mayInterruptIfRunning);
        if (wasOpen && isCancelled) {
            abandon(mayInterruptIfRunning);
        }
        return isCancelled;
    }

    @Override
    public boolean complete(R value) {
        boolean wasOpen = super.complete(value);
        if (wasOpen) {
            abandon(true);
        }
        return wasOpen;
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        boolean wasOpen = super.completeExceptionally(failure);
        if (wasOpen) {
            abandon(true);
        }
        return wasOpen;
    }

    @Override
    public R get() throws InterruptedException, ExecutionException {
        pollBriefly();
        return super.get();
    }

    @Override
    public R join() {
        pollBriefly();
        return super.join();
    }

    /** It is a {@code Runnable} only because {@code shutdownNow} and {@code ExecutorCompletionService} need one. */
    @Override
    public void run() {
        throw new UnsupportedOperationException(
                "a pool's task never runs in this process; submit the Task itself to another pool");
    }

    private void abandon(boolean evenIfRunning) {
        dequeue.accept(this);
        Runnable stopTask = stop;
        if (evenIfRunning && stopTask != null) {
            stopTask.run();
        }
    }

    /** Being woken would take several times as long as a short task does. Polling without yielding would hold up the task. */
    private void pollBriefly() {
        IdleStrategy idle = IdleStrategy.yielding();
        while (!isDone() && Yielding.pays(System.nanoTime()) && idle.spin()) {
            Thread.onSpinWait();
        }
    }
}
