package dev.yonder.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Direct buffers that busy pipes borrow. Handing a heap array to a channel would pin a direct buffer of the array's
 * size to the thread, so all bytes pass through these.
 */
public final class StagingPool {
    private static final int BUFFER_SIZE = 128 << 10;
    private static final AtomicReferenceArray<ByteBuffer> FREE = new AtomicReferenceArray<>(128);

    private static final int LARGE_SIZE = 512 << 10;
    private static final int MAX_LARGE = 4;
    private static final Queue<ByteBuffer> FREE_LARGE = new ConcurrentLinkedQueue<>();

    /** Weak, since a pipe that is closed in mid-write never gives its buffer back. */
    @GuardedBy("ALL_LARGE")
    private static final List<WeakReference<ByteBuffer>> ALL_LARGE = new ArrayList<>();

    private StagingPool() {}

    /** Returns a cleared buffer. */
    public static ByteBuffer borrow() {
        for (int i = 0; i < FREE.length(); i++) {
            ByteBuffer buffer = FREE.get(i);
            if (buffer != null && FREE.compareAndSet(i, buffer, null)) {
                return buffer.clear();
            }
        }
        return ByteBuffer.allocateDirect(BUFFER_SIZE);
    }

    /** Returns a cleared buffer for a long write, which takes fewer system calls: a large one, while the few last. */
    public static ByteBuffer borrowLarge() {
        ByteBuffer buffer = FREE_LARGE.poll();
        if (buffer != null) {
            return buffer.clear();
        }
        synchronized (ALL_LARGE) {
            ALL_LARGE.removeIf(large -> large.refersTo(null));
            if (ALL_LARGE.size() < MAX_LARGE) {
                buffer = ByteBuffer.allocateDirect(LARGE_SIZE);
                ALL_LARGE.add(new WeakReference<>(buffer));
                return buffer;
            }
        }
        return borrow();
    }

    public static void giveBack(ByteBuffer buffer) {
        if (buffer.capacity() == LARGE_SIZE) {
            FREE_LARGE.add(buffer);
            return;
        }
        for (int i = 0; i < FREE.length(); i++) {
            if (FREE.get(i) == null && FREE.compareAndSet(i, null, buffer)) {
                return;
            }
        }
    }
}
