package dev.yonder.transport;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Direct buffers that busy pipes borrow. Handing a heap array to a channel would pin a direct buffer of the array's
 * size to the thread, so all bytes pass through these.
 */
final class StagingPool {
    private static final int BUFFER_SIZE = 128 << 10;
    private static final AtomicReferenceArray<ByteBuffer> FREE = new AtomicReferenceArray<>(128);

    private StagingPool() {}

    /** Returns a cleared buffer. */
    static ByteBuffer borrow() {
        for (int i = 0; i < FREE.length(); i++) {
            ByteBuffer buffer = FREE.get(i);
            if (buffer != null && FREE.compareAndSet(i, buffer, null)) {
                return buffer.clear();
            }
        }
        return ByteBuffer.allocateDirect(BUFFER_SIZE);
    }

    static void giveBack(ByteBuffer buffer) {
        for (int i = 0; i < FREE.length(); i++) {
            if (FREE.get(i) == null && FREE.compareAndSet(i, null, buffer)) {
                return;
            }
        }
    }
}
