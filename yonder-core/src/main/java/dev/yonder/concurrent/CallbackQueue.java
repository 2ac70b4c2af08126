package dev.yonder.concurrent;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a burst of usually short actions, such as the continuations of every future of a lost link. They take one
 * worker rather than one each, and get another for each millisecond that some are kept waiting.
 */
public final class CallbackQueue {
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(1);

    private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean watched = new AtomicBoolean();

    public void add(Runnable action) {
        queue.add(action);
        if (watched.compareAndSet(false, true)) {
            addWorker();
        }
    }

    private void addWorker() {
        Workers.run(this::runAll);
        Timer.after(PATIENCE, () -> {
            watched.set(false);
            if (!queue.isEmpty() && watched.compareAndSet(false, true)) {
                addWorker();
            }
        });
    }

    private void runAll() {
        for (Runnable action = queue.poll(); action != null; action = queue.poll()) {
            action.run();
        }
    }
}
