package dev.yonder.pool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.yonder.api.NotRunException;
import dev.yonder.api.SpawnException;
import dev.yonder.api.Task;
import dev.yonder.api.WorkerPool;
import dev.yonder.concurrent.Threads;
import dev.yonder.spawn.Supervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The executor in front of a pool's queue and workers. It extends {@link AbstractExecutorService} because {@link
 * ExecutorCompletionService} shows its tasks to no other kind of executor.
 */
public final class ProcessPool extends AbstractExecutorService implements WorkerPool {
    private static final long FOREVER = Long.MAX_VALUE;

    private final TaskQueue queue;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch terminated;

    /** A completion service calls {@link #newTaskFor}, and then {@link #execute} with a wrapper that hides the task. */
    @SuppressWarnings("ThreadLocalUsage") // An entry lasts only from one of those calls to the other.
    private final ThreadLocal<TaskFuture<?>> wrapped = new ThreadLocal<>();

    private ProcessPool(PoolOptions options, Supplier<Supervisor<?>> launcher) {
        queue = new TaskQueue(options.maxQueued());
        terminated = new CountDownLatch(options.size());
        for (int i = 0; i < options.size(); i++) {
            Slot slot = new Slot(options, launcher, queue, this::failQueuedIfAllDown);
            Thread thread = Threads.create("pool", () -> {
                try {
                    slot.run();
                } finally {
                    terminated.countDown();
                }
            });
            // As with the JDK's executors, the program does not end before its submitted tasks have.
            thread.setDaemon(false);
            thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
            slots.add(slot);
            threads.add(thread);
        }
    }

    /** Starts the workers side by side, and waits until all are ready. If one fails, none is left. */
    public static WorkerPool start(PoolOptions options, Supplier<Supervisor<?>> launcher) {
        ProcessPool pool = new ProcessPool(options, launcher);
        pool.threads.forEach(Thread::start);
        try {
            for (Slot slot : pool.slots) {
                slot.started.get();
            }
            return pool;
        } catch (ExecutionException | InterruptedException e) {
            pool.shutdownNow();
            pool.close();
            if (e.getCause() instanceof SpawnException failure) {
                throw new SpawnException(String.valueOf(failure.getMessage()), failure.getCause());
            }
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new SpawnException("Cannot start a pool: " + e, e);
        }
    }

    @Override
    public <R extends @Nullable Object> CompletableFuture<R> submit(Task<R> task) {
        return enqueue(futureOf(task, null));
    }

    @Override
    public <R extends @Nullable Object> CompletableFuture<R> submit(Task<R> task, Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("a task's timeout must be positive, but is " + timeout);
        }
        return enqueue(futureOf(task, timeout));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return enqueue(futureOf(task, null));
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
        TaskFuture<T> future = futureOf(task, null);
        wrapped.set(future);
        return future;
    }

    @Override
    public void execute(Runnable command) {
        TaskFuture<?> future = wrapped.get();
        wrapped.remove();
        if (command.getClass().getEnclosingClass() != ExecutorCompletionService.class || future == null) {
            throw new RejectedExecutionException("a Runnable cannot be sent to a worker, and would run in this process."
                    + " Submit a Task, which returns a value: pool.submit(() -> { work(); return null; })."
                    + " Its result is a CompletableFuture, so that also replaces supplyAsync");
        }
        // The wrapper tells its service that the future is done. It cannot run the task.
        var unused = enqueue(future).whenComplete((result, failure) -> command.run());
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return invokeAll(tasks, FOREVER, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        long deadline = deadline(timeout, unit);
        List<TaskFuture<T>> futures = futuresOf(tasks);
        try {
            for (TaskFuture<T> future : futures) {
                offerBefore(deadline, future);
            }
            for (TaskFuture<T> future : futures) {
                try {
                    future.get(deadline - System.nanoTime(), NANOSECONDS);
                } catch (ExecutionException | CancellationException e) {
                    // The caller finds it in the future.
                }
            }
        } catch (TimeoutException e) {
            // The unfinished tasks are returned as cancelled.
        } finally {
            cancelAll(futures);
        }
        return new ArrayList<>(futures);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try {
            return invokeAny(tasks, FOREVER, NANOSECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        long deadline = deadline(timeout, unit);
        List<TaskFuture<T>> futures = futuresOf(tasks);
        if (futures.isEmpty()) {
            throw new IllegalArgumentException("invokeAny needs at least one task");
        }
        CompletableFuture<T> first = new CompletableFuture<>();
        AtomicInteger left = new AtomicInteger(futures.size());
        try {
            for (int i = 0; i < futures.size() && !first.isDone(); i++) {
                var unused = futures.get(i).whenComplete((result, failure) -> {
                    if (failure == null) {
                        first.complete(result);
                    } else if (left.decrementAndGet() == 0) {
                        first.completeExceptionally(
                                failure instanceof CompletionException ? failure : new CompletionException(failure));
                    }
                });
                offerBefore(deadline, futures.get(i));
            }
            return first.get(deadline - System.nanoTime(), NANOSECONDS);
        } finally {
            cancelAll(futures);
        }
    }

    @Override
    public void shutdown() {
        queue.close();
    }

    @Override
    public List<Runnable> shutdownNow() {
        queue.close();
        List<TaskFuture<?>> neverStarted = queue.drain();
        slots.forEach(Slot::shutDownNow);
        cancelAll(neverStarted);
        return new ArrayList<>(neverStarted);
    }

    @Override
    public boolean isShutdown() {
        return queue.isClosed();
    }

    @Override
    public boolean isTerminated() {
        return terminated.getCount() == 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return terminated.await(timeout, unit);
    }

    @Override
    public void close() {
        shutdown();
        boolean wasInterrupted = false;
        while (!isTerminated()) {
            try {
                terminated.await();
            } catch (InterruptedException e) {
                wasInterrupted = true;
                shutdownNow();
            }
        }
        slots.forEach(Slot::closeWorker);
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private <T extends @Nullable Object> TaskFuture<T> futureOf(Callable<T> callable, @Nullable Duration timeout) {
        if (Objects.requireNonNull(callable, "task") instanceof Task<T> task) {
            return new TaskFuture<>(task, timeout, queue::remove);
        }
        throw new RejectedExecutionException(
                callable.getClass().getName() + " is a Callable but not a Task, so it cannot"
                        + " be sent to a worker. Declare it as a Task, or cast the lambda: (Task<Result>) () -> work()");
    }

    /** Checks all of them before any is queued. */
    private <T extends @Nullable Object> List<TaskFuture<T>> futuresOf(Collection<? extends Callable<T>> tasks) {
        List<TaskFuture<T>> futures = new ArrayList<>();
        for (Callable<T> task : tasks) {
            futures.add(futureOf(task, null));
        }
        return futures;
    }

    private <T extends @Nullable Object> TaskFuture<T> enqueue(TaskFuture<T> future) {
        try {
            offer(future, FOREVER);
            return future;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException("this thread was interrupted while the pool's queue was full", e);
        }
    }

    private void offerBefore(long deadline, TaskFuture<?> future) throws InterruptedException, TimeoutException {
        long left = deadline - System.nanoTime();
        if (left <= 0 || !offer(future, left)) {
            throw new TimeoutException("the time was up before every task was in the pool's queue");
        }
    }

    /** The pool's own threads run callbacks and dependent stages. They must not wait for room that only they can make. */
    private boolean offer(TaskFuture<?> future, long nanos) throws InterruptedException {
        if (!threads.contains(Thread.currentThread())) {
            return queue.offer(future, nanos);
        }
        queue.add(future);
        return true;
    }

    private void failQueuedIfAllDown(Throwable reason) {
        if (slots.stream().allMatch(Slot::isDown)) {
            for (TaskFuture<?> future : queue.drain()) {
                future.fail(new NotRunException("the pool has no worker left. " + reason.getMessage(), reason));
            }
        }
    }

    /** The last goes first, so that no worker starts a task that is about to be cancelled. */
    private static void cancelAll(List<? extends Future<?>> futures) {
        for (int i = futures.size() - 1; i >= 0; i--) {
            futures.get(i).cancel(true);
        }
    }

    private static long deadline(long timeout, TimeUnit unit) {
        return System.nanoTime() + Math.max(0, unit.toNanos(timeout));
    }
}
