package dev.yonder.concurrent;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The process's timer thread, a daemon that ends when it is idle. The JDK's scheduled executor needs memory in order to
 * wait, and loses its thread for good if the heap is full just then. This one needs none.
 */
public final class Timer {
    private static final Object LOCK = new Object();
    private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(Threads.IDLE_MILLIS);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    @GuardedBy("LOCK")
    private static final NavigableSet<Alarm> ALARMS = new TreeSet<>();

    @GuardedBy("LOCK")
    private static long lastNumber;

    @GuardedBy("LOCK")
    private static @Nullable Thread thread;

    /** When the thread next looks at the alarms by itself. */
    @GuardedBy("LOCK")
    private static long wakesAt;

    /** An action that waits for its time. */
    public static final class Alarm implements Comparable<Alarm> {
        private final long dueAt;
        private final long number;
        private final Runnable action;

        private Alarm(long dueAt, long number, Runnable action) {
            this.dueAt = dueAt;
            this.number = number;
            this.action = action;
        }

        /** Returns false if the action has already started. */
        @CanIgnoreReturnValue
        public boolean cancel() {
            synchronized (LOCK) {
                boolean wasWaiting = ALARMS.remove(this);
                if (ALARMS.isEmpty() && wakesAt - System.nanoTime() > IDLE_NANOS) {
                    wake();
                }
                return wasWaiting;
            }
        }

        @Override
        public int compareTo(Alarm other) {
            return dueAt != other.dueAt ? Long.signum(dueAt - other.dueAt) : Long.compare(number, other.number);
        }
    }

    private Timer() {}

    /**
     * Runs {@code action} on the timer thread. It must not block or run user code, and is run again if it runs out of
     * memory.
     */
    @CanIgnoreReturnValue
    public static Alarm after(long nanos, Runnable action) {
        long dueAt = System.nanoTime() + Math.min(nanos, Long.MAX_VALUE / 4);
        synchronized (LOCK) {
            if (thread == null) {
                Thread fresh = Threads.create("timer", Timer::run);
                fresh.start();
                thread = fresh;
            }
            Alarm alarm = new Alarm(dueAt, ++lastNumber, action);
            ALARMS.add(alarm);
            if (dueAt - wakesAt < 0) {
                wake();
            }
            return alarm;
        }
    }

    @GuardedBy("LOCK")
    private static void wake() {
        wakesAt = System.nanoTime();
        LockSupport.unpark(thread);
    }

    private static void run() {
        for (Alarm due = awaitNext(); due != null; due = awaitNext()) {
            while (!fire(due.action)) {
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    /** Returns false if the action ran out of memory. */
    private static boolean fire(Runnable action) {
        Heap.awaitRoom();
        try {
            action.run();
        } catch (OutOfMemoryError e) {
            return false;
        } catch (RuntimeException | Error e) {
            Threads.report("An action of the timer", e);
        }
        return true;
    }

    /** Returns null if the thread is to end. */
    private static @Nullable Alarm awaitNext() {
        long idleSince = System.nanoTime();
        while (true) {
            long sleep;
            synchronized (LOCK) {
                long now = System.nanoTime();
                idleSince = ALARMS.isEmpty() ? idleSince : now;
                wakesAt = ALARMS.isEmpty() ? idleSince + IDLE_NANOS : ALARMS.first().dueAt;
                sleep = wakesAt - now;
                if (sleep <= 0 && ALARMS.isEmpty()) {
                    thread = null;
                    return null;
                } else if (sleep <= 0) {
                    Alarm due = ALARMS.first();
                    ALARMS.remove(due);
                    return due;
                }
            }
            LockSupport.parkNanos(sleep);
            // An interrupt would end every later sleep at once.
            Thread.interrupted();
        }
    }
}
