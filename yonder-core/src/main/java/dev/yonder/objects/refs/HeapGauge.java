package dev.yonder.objects.refs;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.System.Logger.Level;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Measures and collects this JVM's heap and direct buffers. */
final class HeapGauge {
    static final long MAX = Runtime.getRuntime().maxMemory();

    private static final int TRIES = 5;
    private static final AtomicBoolean HAS_WARNED = new AtomicBoolean();

    private HeapGauge() {}

    /** Includes garbage. */
    static long used() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** Scaled so that the limit on direct buffers counts as {@link #MAX}, which it is by default. */
    static long directUsed() {
        try {
            return (long) (Direct.POOL.getMemoryUsed() * Direct.SCALE);
        } catch (LinkageError withoutManagementClasses) {
            return 0;
        }
    }

    /** Another thread frees the direct buffers that a collection has found. */
    static long settledDirectUsed() {
        long before;
        do {
            before = directUsed();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        } while (directUsed() < before);
        return before;
    }

    /** Tells a heap that is filling from one whose young generation is merely due. If that is unknown, it is true. */
    static boolean isOldGenerationAbove(double fraction) {
        try {
            return OldGeneration.isAbove(fraction);
        } catch (LinkageError e) {
            // The runtime lacks java.management, or the heap was full just as that was being set up.
            return true;
        }
    }

    static void collect() {
        // Java 17 ignores the request while another thread is in native code such as the inflater's.
        WeakReference<Object> witness = new WeakReference<>(new Object());
        for (int tries = 0; tries < TRIES && !witness.refersTo(null); tries++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(tries));
            System.gc();
        }
        if (!witness.refersTo(null) && !HAS_WARNED.getAndSet(true)) {
            System.getLogger("dev.yonder")
                    .log(
                            Level.WARNING,
                            "This JVM ignored System.gc(), so the objects behind its dropped proxies may fill their"
                                    + " owner's memory. Replace -XX:+DisableExplicitGC with"
                                    + " -XX:+ExplicitGCInvokesConcurrent, or call Yonder.release on large objects.");
        }
    }

    private static final class Direct {
        static final BufferPoolMXBean POOL = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .findFirst()
                .orElseThrow();
        static final long LIMIT = Long.parseLong(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxDirectMemorySize")
                .getValue());
        static final double SCALE = LIMIT == 0 ? 1 : (double) MAX / LIMIT;
    }

    /** A class of its own, so that the heap's pools are looked up only once it is filling. */
    private static final class OldGeneration {
        /** Eden and survivor spaces have no usage threshold. ZGC's pools all have one, and share the whole heap. */
        private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .toList();

        static boolean isAbove(double fraction) {
            long used = 0;
            long max = 0;
            for (MemoryPoolMXBean pool : POOLS) {
                MemoryUsage usage = pool.getUsage();
                used += usage.getUsed();
                max = Math.max(max, usage.getMax());
            }
            // The Serial and Parallel collectors stop promoting before the old generation is quite full.
            return used >= Math.min(fraction, 0.8) * max;
        }
    }
}
