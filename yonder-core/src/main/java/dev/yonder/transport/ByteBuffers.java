package dev.yonder.transport;

import java.nio.ByteBuffer;

/** Helpers for {@link ByteBuffer}. */
public final class ByteBuffers {
    /** A buffer of no capacity. It has no state to change, so all threads can share it. */
    public static final ByteBuffer NONE = ByteBuffer.allocateDirect(0);

    private ByteBuffers() {}

    /** Moves as many bytes as {@code source} has and {@code target} takes. */
    public static void move(ByteBuffer source, ByteBuffer target) {
        int count = Math.min(source.remaining(), target.remaining());
        target.put(target.position(), source, source.position(), count);
        source.position(source.position() + count);
        target.position(target.position() + count);
    }
}
