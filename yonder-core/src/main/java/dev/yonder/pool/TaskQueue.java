package dev.yonder.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.IdleStrategy;
import dev.yonder.concurrent.Yielding;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The tasks that wait for a worker, in order. Once it is closed and empty, it is finished for good. */
final class TaskQueue {
    private final int capacity;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition hasRoom = lock.newCondition();
    private final Condition hasTask = lock.newCondition();
    private final Condition finished = lock.newCondition();

    @GuardedBy("lock")
    private final Set<TaskFuture<?>> tasks = new LinkedHashSet<>();

    /** The takers that will find a task without being woken. */
    @GuardedBy("lock")
    private int polling;

    // These two are written under the lock.
    private volatile boolean isEmpty = true;
    private volatile boolean isClosed;

    TaskQueue(int capacity) {
        this.capacity = capacity;
    }

    /** Waits up to {@code nanos} for room, and returns false if there was none. */
    boolean offer(TaskFuture<?> task, long nanos) throws InterruptedException {
        lock.lock();
        try {
            for (long left = nanos; !isClosed && tasks.size() >= capacity; left = hasRoom.awaitNanos(left)) {
                if (left <= 0) {
                    return false;
                }
            }
            add(task);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Adds the task even if the queue is full. */
    void add(TaskFuture<?> task) {
        lock.lock();
        try {
            if (isClosed) {
                throw new RejectedExecutionException("the pool is shut down, and takes no more tasks");
            }
            tasks.add(task);
            isEmpty = false;
            if (tasks.size() > polling) {
                hasTask.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Waits until there is a task, which another taker may get first. Returns false if the queue is finished. */
    boolean awaitTask(IdleStrategy idle) {
        if (!isEmpty) {
            return true;
        }
        lock.lock();
        try {
            polling++;
        } finally {
            lock.unlock();
        }
        while ((isEmpty || lock.isLocked()) && Yielding.pays(System.nanoTime()) && idle.spin()) {
            Thread.onSpinWait();
        }
        idle.reset();
        lock.lock();
        try {
            polling--;
            while (tasks.isEmpty() && !isClosed) {
                hasTask.awaitUninterruptibly();
            }
            return !tasks.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    /** For a taker that was woken and cannot take a task after all. */
    void wakeOthers() {
        lock.lock();
        try {
            hasTask.signalAll();
        } finally {
            lock.unlock();
        }
    }

    @Nullable
    TaskFuture<?> poll() {
        lock.lock();
        try {
            Iterator<TaskFuture<?>> oldestFirst = tasks.iterator();
            TaskFuture<?> first = oldestFirst.hasNext() ? oldestFirst.next() : null;
            if (first != null) {
                remove(first);
            }
            return first;
        } finally {
            lock.unlock();
        }
    }

    void remove(TaskFuture<?> task) {
        lock.lock();
        try {
            if (tasks.remove(task)) {
                isEmpty = tasks.isEmpty();
                hasRoom.signal();
                if (isFinished()) {
                    finished.signalAll();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    List<TaskFuture<?>> drain() {
        lock.lock();
        try {
            List<TaskFuture<?>> all = List.copyOf(tasks);
            all.forEach(this::remove);
            return all;
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        try {
            isClosed = true;
            hasRoom.signalAll();
            hasTask.signalAll();
            finished.signalAll();
        } finally {
            lock.unlock();
        }
    }

    boolean isClosed() {
        return isClosed;
    }

    boolean isFinished() {
        return isClosed && isEmpty;
    }

    /** Sleeps for {@code nanos}, or until the queue is finished. */
    void pause(long nanos) throws InterruptedException {
        lock.lock();
        try {
            long left = nanos;
            while (left > 0 && !isFinished()) {
                left = finished.awaitNanos(left);
            }
        } finally {
            lock.unlock();
        }
    }
}
