package dev.yonder.link;

import dev.yonder.transport.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that picks up batons which have lain for a whole tick. It ticks only while some link is busy, and more
 * slowly while no message turns out to have waited for it, since each tick costs as much as a call.
 */
final class Standby {
    private static final long SHORTEST_TICK = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long LONGEST_TICK = TimeUnit.MILLISECONDS.toNanos(4);
    private static final int QUIET_TICKS_BEFORE_SLOWING = 64;

    private static final Queue<Reader> ARRIVALS = new ConcurrentLinkedQueue<>();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();
    private static volatile @Nullable Thread idle;

    /** The standby's own. It outlives the thread, so that a program's bursts do not each start with fast ticks. */
    private static long tick = LONGEST_TICK / 2;

    private Standby() {}

    static void watch(Reader reader) {
        ARRIVALS.add(reader);
        if (RUNNING.compareAndSet(false, true)) {
            Workers.insist(() -> Threads.create("standby", Standby::run).start());
        } else {
            LockSupport.unpark(idle);
        }
    }

    private static void run() {
        List<Reader> watched = new ArrayList<>();
        Runnable loop = () -> tickUntilIdle(watched);
        while (!Threads.attempt("Picking up a baton", loop)) {
            LockSupport.parkNanos(LONGEST_TICK);
        }
    }

    private static void tickUntilIdle(List<Reader> watched) {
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
    private static boolean inspect(List<Reader> watched) {
        boolean needed = false;
        int kept = 0;
        for (int i = 0; i < watched.size(); i++) {
            Reader reader = watched.get(i);
            if (reader.staysWatched()) {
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
