package dev.yonder.link.calls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.protocol.Messages;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A thread of this process as its peers know it. Each gives it a partner, and is told when it has ended. */
public final class CallingThread {
    private static final long SWEEP_INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int FEW = 16;
    private static final AtomicLong LAST_ID = new AtomicLong();

    @GuardedBy("CallingThread.class")
    private static List<CallingThread> known = new ArrayList<>();

    /** Threads that come and go quickly are swept as they come, whenever their number has doubled. */
    @GuardedBy("CallingThread.class")
    private static int sweepAt = FEW;

    private static volatile long lastSweep = System.nanoTime();

    /** Negative for a virtual thread. */
    private final long id;

    /** Weak, since a thread that has ended still holds its class loader, and an idle process does not sweep. */
    private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());

    private final AtomicInteger unsentBatches = new AtomicInteger();

    @GuardedBy("CallingThread.class")
    private final Set<Sender> links = Collections.newSetFromMap(new WeakHashMap<>(2));

    @GuardedBy("CallingThread.class")
    private boolean isKnown;

    /** Spares a run of calls on one link the lock. The thread's own. */
    private long lastLink;

    CallingThread() {
        this.id = Threads.isVirtual(Thread.currentThread()) ? -LAST_ID.incrementAndGet() : LAST_ID.incrementAndGet();
    }

    public static CallingThread current() {
        return ThreadContext.current().identity;
    }

    /** The timer: tells the peers of the threads that have ended. */
    public static void sweepIfDue() {
        if (System.nanoTime() - lastSweep > SWEEP_INTERVAL) {
            sweep();
        }
    }

    /** The thread itself: its number in a request on {@code link}, or {@link Messages#ANY_THREAD} if that has no partners. */
    public long idOn(Sender link) {
        if (lastLink != link.number) {
            if (!link.settings().hasPartners()) {
                return Messages.ANY_THREAD;
            }
            register(link);
            lastLink = link.number;
        }
        return id;
    }

    /** Keeps its partners, even after it has ended, until another thread has sent the calls that it left in a batch. */
    public void openBatch() {
        unsentBatches.incrementAndGet();
    }

    public void closeBatch() {
        unsentBatches.decrementAndGet();
    }

    private void register(Sender link) {
        boolean isDue;
        synchronized (CallingThread.class) {
            links.add(link);
            if (!isKnown) {
                isKnown = known.add(this);
            }
            isDue = known.size() >= sweepAt;
        }
        if (isDue) {
            sweep();
        }
    }

    private static void sweep() {
        Map<Sender, List<Long>> ended = new HashMap<>();
        synchronized (CallingThread.class) {
            lastSweep = System.nanoTime();
            List<CallingThread> all = known;
            known = new ArrayList<>(all.size());
            for (CallingThread caller : all) {
                Thread thread = caller.thread.get();
                if ((thread != null && thread.isAlive()) || caller.unsentBatches.get() > 0) {
                    known.add(caller);
                } else {
                    caller.links.forEach(link -> ended.computeIfAbsent(link, first -> new ArrayList<>())
                            .add(caller.id));
                }
            }
            sweepAt = Math.max(FEW, 2 * known.size());
        }
        ended.forEach((link, ids) -> {
            for (int from = 0; from < ids.size() && !link.isClosed(); from += Messages.IDS_PER_NOTICE) {
                link.notice(Messages.ENDED, ids.subList(from, Math.min(ids.size(), from + Messages.IDS_PER_NOTICE)));
            }
        });
    }
}
