package dev.yonder.objects.refs;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Uninterruptibly;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/**
 * Keeps objects whose proxies were dropped from filling this process's heap or direct memory. A proxy is small, so its
 * holder may never collect garbage unless it is asked to.
 *
 * <p>Holders are asked when two thirds of the free memory have been used up. What remains after their answers is really
 * in use, and the next request needs two thirds of the rest. So memory that fills for good causes only a few.
 */
final class HeapWatch {
    static final Set<Holder> HOLDERS = ConcurrentHashMap.newKeySet();

    /** The longest that one holder's silence delays the exports to the others. */
    private static final Duration SHARED_WAIT = Duration.ofMillis(200);

    private static final ReentrantLock RECLAIMING = new ReentrantLock();
    private static final HeapWatch HEAP = new HeapWatch(HeapGauge::used);
    private static final HeapWatch DIRECT = new HeapWatch(HeapGauge::directUsed);

    private final LongSupplier gauge;

    /** The least use that was seen since holders were last asked. */
    private final AtomicLong baseline = new AtomicLong(HeapGauge.MAX);

    private volatile long lastUsed = HeapGauge.MAX;

    private HeapWatch(LongSupplier gauge) {
        this.gauge = gauge;
    }

    /** Comes before each new export to {@code receiver}. It runs {@code beforeWait} if it has to wait for releases. */
    static void makeRoom(Holder receiver, Runnable beforeWait) {
        HEAP.check(receiver, beforeWait);
        // A program that exports only a root or a listener is spared loading the management classes.
        if (receiver.holdsSeveral()) {
            DIRECT.check(receiver, beforeWait);
        }
        // Exports to a holder that has yet to answer could fill the rest before its releases arrive.
        if (!receiver.hasAnswered()) {
            beforeWait.run();
            receiver.awaitAnswer(Holder.PATIENCE);
        }
    }

    private void check(Holder receiver, Runnable beforeWait) {
        long used = gauge.getAsLong();
        long grown = Math.max(0, used - lastUsed);
        lastUsed = used;
        receiver.growth.addAndGet(grown);
        baseline.accumulateAndGet(used, Math::min);
        if (isFilling(used, grown) || RECLAIMING.isLocked()) {
            beforeWait.run();
            if (Uninterruptibly.await(RECLAIMING::tryLock, Deadline.forCall(null))) {
                try {
                    if (isFilling(gauge.getAsLong(), grown)) {
                        reclaim();
                    }
                } finally {
                    RECLAIMING.unlock();
                }
            }
        }
    }

    /** Leaves room for the next object to be as large as the last, which took {@code grown} bytes. */
    private boolean isFilling(long used, long grown) {
        long mark = baseline.get() + step() - Math.min(grown, step() / 2);
        return used > mark && (!equals(HEAP) || HeapGauge.isOldGenerationAbove((double) mark / HeapGauge.MAX));
    }

    private long step() {
        return Math.max((HeapGauge.MAX - baseline.get()) / 3 * 2, HeapGauge.MAX / 32);
    }

    private void reclaim() {
        List<Holder> holders = HOLDERS.stream().filter(Holder::holdsSeveral).toList();
        if (holders.isEmpty()) {
            baseline.set(gauge.getAsLong());
            return;
        }
        long most =
                holders.stream().mapToLong(holder -> holder.growth.get()).max().orElseThrow();
        Map<Boolean, List<Holder>> byLikelihood =
                holders.stream().collect(Collectors.partitioningBy(holder -> holder.growth.getAndSet(0) >= most / 4));
        long harmless = baseline.get() + step() / 2;
        // It may all be this process's own garbage, for which no peer should pay.
        long used = collectAndMeasure();
        for (List<Holder> asked : List.of(byLikelihood.get(true), byLikelihood.get(false))) {
            if (used > harmless && !asked.isEmpty()) {
                asked.forEach(Holder::askToCollect);
                asked.forEach(holder -> holder.awaitAnswer(SHARED_WAIT));
                boolean areReleasesDue = !asked.stream().allMatch(Holder::hasAnswered);
                used = collectAndMeasure();
                baseline.set(used);
                if (areReleasesDue) {
                    break;
                }
            }
        }
        lastUsed = used;
    }

    private long collectAndMeasure() {
        HeapGauge.collect();
        return equals(HEAP) ? HeapGauge.used() : HeapGauge.settledDirectUsed();
    }
}
