package dev.yonder.concurrent;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the library's threads sit out a moment in which other code has filled the heap. Running out of memory in the
 * middle of a frame would cost the connection.
 *
 * <p>The JVM clears a soft reserve just before it runs out. That gives whoever is under way the room to finish, and
 * tells the others to wait until a new reserve fits.
 */
public final class Heap {
    /** At least one region of the G1 collector, which cannot use less. */
    private static final int RESERVE =
            (int) Math.max(1 << 20, Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 2048)) - 64;

    /** Less than a peer's tolerance for pauses. After that the work goes on, since it may be what frees the memory. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(10);

    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(20);

    private static volatile Reference<byte[]> reserve = new SoftReference<>(new byte[RESERVE]);

    @GuardedBy("Heap.class")
    private static boolean isFull;

    @GuardedBy("Heap.class")
    private static long fullSince;

    static {
        // Linking this code later would itself take memory.
        LockSupport.parkNanos(0);
        tryToReserve();
    }

    private Heap() {}

    /** Returns at once unless the heap is full. Allocates nothing then, and throws nothing. */
    public static void awaitRoom() {
        while (reserve.refersTo(null) && !tryToReserve()) {
            LockSupport.parkNanos(NAP);
        }
    }

    /** Returns false if the caller should wait on. One thread tries at a time, since each try is a full collection. */
    private static synchronized boolean tryToReserve() {
        long now = System.nanoTime();
        if (!reserve.refersTo(null)) {
            return true;
        }
        boolean hasWaitedEnough = isFull && now - fullSince > PATIENCE;
        try {
            reserve = new SoftReference<>(new byte[hasWaitedEnough ? 0 : RESERVE]);
            isFull = false;
            return true;
        } catch (OutOfMemoryError stillFull) {
            fullSince = isFull ? fullSince : now;
            isFull = true;
            return hasWaitedEnough;
        }
    }
}
