package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.link.Timer;
import dev.yonder.link.Workers;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Collects garbage for an owner that is nearing its maxExports: proxies are small, so a holder with a large heap can
 * drop millions without a collection. What is found is released as usual.
 */
final class Collector {
    /** So few are not worth a collection. */
    private static final int FEW = 256;

    private static final int TRIES = 5;

    /** However often peers ask, this many times a collection's length pass before the next. */
    private static final int REST = 20;

    @GuardedBy("Collector.class")
    private static boolean scheduled;

    @GuardedBy("Collector.class")
    private static long notBefore = System.nanoTime();

    private Collector() {}

    static void request(Imports imports) {
        if (imports.size() > FEW) {
            schedule();
        }
    }

    private static synchronized void schedule() {
        if (!scheduled) {
            scheduled = true;
            Timer.after(notBefore - System.nanoTime(), () -> Workers.run(Collector::collect));
        }
    }

    private static void collect() {
        long start = System.nanoTime();
        // Java 17 ignores the request while another thread is in native code such as the inflater's.
        WeakReference<Object> witness = new WeakReference<>(new Object());
        for (int tries = 0; tries < TRIES && !witness.refersTo(null); tries++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(tries));
            System.gc();
        }
        long end = System.nanoTime();
        synchronized (Collector.class) {
            notBefore = end + REST * (end - start);
            scheduled = false;
        }
    }
}
