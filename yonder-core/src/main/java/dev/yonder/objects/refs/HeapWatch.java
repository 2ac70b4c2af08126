package dev.yonder.objects.refs;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Uninterruptibly;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps objects whose proxies were dropped from filling this process's heap. A proxy is small, so its holder may never
 * collect garbage unless it is asked to.
 *
 * <p>Holders are asked when two thirds of the free heap have been used up. What remains after their answers is really
 * in use, and the next request needs two thirds of the rest. So a heap that fills for good causes only a few.
 */
final class HeapWatch {
    private static final long MAX = Runtime.getRuntime().maxMemory();

    private static final Set<Holder> HOLDERS = ConcurrentHashMap.newKeySet();
    private static final ReentrantLock MAKING_ROOM = new ReentrantLock();

    /** The least use of the heap that was seen since holders were last asked. */
    private static final AtomicLong BASELINE = new AtomicLong(MAX);

    private static volatile long lastUsed = MAX;

    private HeapWatch() {}

    static void add(Holder holder) {
        HOLDERS.add(holder);
    }

    static void remove(Holder holder) {
        HOLDERS.remove(holder);
    }

    /**
     * Comes before each new export to {@code receiver}. If the heap is filling, it runs {@code beforeWait} and waits for
     * the releases, since the thread could otherwise fill the rest before they arrive.
     */
    static void makeRoom(Holder receiver, Runnable beforeWait) {
        long used = HeapGauge.used();
        long grown = used - lastUsed;
        lastUsed = used;
        if (grown > 0) {
            receiver.growth.addAndGet(grown);
        }
        if (used < BASELINE.get()) {
            BASELINE.accumulateAndGet(used, Math::min);
        }
        if (!isFilling(used) && !MAKING_ROOM.isLocked()) {
            return;
        }
        beforeWait.run();
        if (!Uninterruptibly.await(MAKING_ROOM::tryLock, Deadline.forCall(null))) {
            return;
        }
        try {
            if (isFilling(HeapGauge.used())) {
                reclaim();
            }
        } finally {
            MAKING_ROOM.unlock();
        }
    }

    private static boolean isFilling(long used) {
        long mark = BASELINE.get() + step();
        return used > mark && HeapGauge.isOldGenerationAbove((double) mark / MAX);
    }

    private static long step() {
        return Math.max((MAX - BASELINE.get()) / 3 * 2, MAX / 32);
    }

    private static void reclaim() {
        // A peer with one object has only a root or one listener, and is hardly the cause.
        List<Holder> remaining = new ArrayList<>(
                HOLDERS.stream().filter(holder -> holder.held() > 1).toList());
        if (remaining.isEmpty()) {
            BASELINE.set(HeapGauge.used());
            return;
        }
        long harmless = BASELINE.get() + step() / 2;
        // It may all be this process's own garbage, for which no peer should pay.
        long used = collectAndMeasure();
        if (used > harmless) {
            long most = remaining.stream()
                    .mapToLong(holder -> holder.growth.get())
                    .max()
                    .orElseThrow();
            List<Holder> likely = remaining.stream()
                    .filter(holder -> holder.growth.get() >= most / 4)
                    .toList();
            remaining.removeAll(Set.copyOf(likely));
            used = ask(likely);
            if (used > harmless && !remaining.isEmpty()) {
                used = ask(remaining);
            }
            BASELINE.set(used);
        }
        HOLDERS.forEach(holder -> holder.growth.set(0));
        lastUsed = used;
    }

    /** Returns the use of the heap once they have answered. */
    private static long ask(List<Holder> holders) {
        Deadline deadline = Holder.patience();
        holders.forEach(Holder::askToCollect);
        holders.forEach(holder -> holder.awaitAnswer(deadline));
        return collectAndMeasure();
    }

    private static long collectAndMeasure() {
        HeapGauge.collect();
        return HeapGauge.used();
    }
}
