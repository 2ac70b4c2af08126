package dev.yonder.link.io;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that takes a read token which has stayed released for a whole tick, as it does when a call was expected to be
 * brief and is not. It ticks only while some link is busy, and more
 * slowly while no message turns out to have waited for it, since each tick costs as much as a call.
 */
final class ReadWatchdog {
    private static final long SHORTEST_TICK = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long LONGEST_TICK = TimeUnit.MILLISECONDS.toNanos(4);
    private static final int QUIET_TICKS_BEFORE_SLOWING = 64;

    /** For tests, since the watchdog turns a lost wake-up into a mere delay. */
    private static final boolean IS_OFF = Boolean.getBoolean("dev.yonder.withoutReadWatchdog");

    private static final Queue<LinkReader> ARRIVALS = new ConcurrentLinkedQueue<>();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();
    private static volatile @Nullable Thread idle;

    /** The watchdog's own. It outlives the thread, so that a program's bursts do not each start with fast ticks. */
    private static long tick = LONGEST_TICK / 2;

    private ReadWatchdog() {}

    static void watch(LinkReader reader) {
        if (IS_OFF) {
            return;
        }
        ARRIVALS.add(reader);
        if (RUNNING.compareAndSet(false, true)) {
            Workers.insist(
                    () -> Threads.create("read-watchdog", ReadWatchdog::run).start());
        } else {
            LockSupport.unpark(idle);
        }
    }

    private static void run() {
        List<LinkReader> watched = new ArrayList<>();
        Runnable loop = () -> tickUntilIdle(watched);
        while (!Threads.attempt("Taking over a link", loop)) {
            LockSupport.parkNanos(LONGEST_TICK);
        }
    }

    private static void tickUntilIdle(List<LinkReader> watched) {
        int quietTicks = 0;
        while (!watched.isEmpty() || awaitArrival()) {
            Heap.awaitRoom();
            // Each leaves the queue only once the list has it, since adding may fail.
            for (; !ARRIVALS.isEmpty(); ARRIVALS.remove()) {
                watched.add(ARRIVALS.element());
            }
            if (inspect(watched)) {
                tick = SHORTEST_TICK;
                quietTicks = 0;
            } else if (++quietTicks == QUIET_TICKS_BEFORE_SLOWING) {
                tick = Math.min(2 * tick, LONGEST_TICK);
                quietTicks = 0;
            }
            if (!watched.isEmpty()) {
                LockSupport.parkNanos(tick);
            }
        }
    }

    /** Drops the links that are no longer busy. Returns whether a message was waiting on one. */
    private static boolean inspect(List<LinkReader> watched) {
        boolean needed = false;
        int kept = 0;
        for (int i = 0; i < watched.size(); i++) {
            LinkReader reader = watched.get(i);
            if (reader.hasMoved()) {
                watched.set(kept++, reader);
            } else {
                needed |= reader.rescue();
            }
        }
        watched.subList(kept, watched.size()).clear();
        return needed;
    }

    /** Returns false if the thread is to end. */
    private static boolean awaitArrival() {
        Deadline retirement = Deadline.afterNanos(TimeUnit.MILLISECONDS.toNanos(Threads.IDLE_MILLIS));
        idle = Thread.currentThread();
        while (ARRIVALS.isEmpty() && !retirement.hasPassed()) {
            LockSupport.parkNanos(retirement.remainingNanos());
        }
        idle = null;
        if (!ARRIVALS.isEmpty()) {
            return true;
        }
        RUNNING.set(false);
        return !ARRIVALS.isEmpty() && RUNNING.compareAndSet(false, true);
    }
}
