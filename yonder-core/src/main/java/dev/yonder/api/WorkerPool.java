package dev.yonder.api;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose threads are child JVMs, each running one task at a time. A worker that crashes or is killed is
 * replaced, and no task is ever run twice.
 *
 * <p>Only a {@link Task} can be sent to a worker. Any other {@code Callable}, and every {@code Runnable}, is refused with
 * a {@link RejectedExecutionException}, since it would have to run in this process.
 */
public interface WorkerPool extends ExecutorService, AutoCloseable {
    /**
     * Queues {@code task}, and waits for room if the queue is full. If the task is running, {@code cancel(true)} kills its
     * worker, as does completing the future from outside. A crash fails the future with a {@link MayHaveRunException}.
     *
     * @throws RejectedExecutionException if the pool is shut down, or this thread is interrupted while it waits for room
     */
    <R extends @Nullable Object> CompletableFuture<R> submit(Task<R> task);

    /**
     * Like {@link #submit(Task)}, but once the task has run for {@code timeout}, its worker is killed and the future fails
     * with a {@link TimedOutException}. Time in the queue does not count.
     */
    <R extends @Nullable Object> CompletableFuture<R> submit(Task<R> task, Duration timeout);

    /**
     * Takes no more tasks, and ends the workers once the submitted ones are done. A worker whose objects are still in use
     * through proxies stays until those are dropped, or until {@link #close}.
     */
    @Override
    void shutdown();

    /** Kills the workers, and returns the futures of the tasks that had not started, which are cancelled. */
    @Override
    List<Runnable> shutdownNow();

    /** Waits for the submitted tasks, and then ends every worker. An interrupt makes it call {@link #shutdownNow}. */
    @Override
    void close();
}
