package dev.yonder.transport.shm;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The layout of one direction in shared memory. Each word has one writer, and is only loaded and stored: on Java 17 a
 * compare-and-set on a page that the peer has cut off can crash the JVM.
 *
 * <p>A side that is about to sleep stores a fresh ticket and then looks at the other's index; the other stores its index
 * and then looks at the ticket. All four are volatile, so at least one of them sees the other's store.
 */
final class Ring {
    static final int CAPACITY = 1 << 20;

    /** How much of the data has memory from the start, which is all that small calls use. */
    static final int FIRST_RESERVED = 16 << 10;

    /** Processors fetch cache lines in pairs. */
    private static final int LINE = 128;

    /** The writer's count of all bytes published. */
    static final int TAIL = 0;

    /** The writer's: a position in the stream that lies at offset 0. It changes only while the ring is empty. */
    static final int ORIGIN = TAIL + Long.BYTES;

    /** The writer's count of its heartbeats. */
    static final int PULSE = ORIGIN + Long.BYTES;

    /** The reader's count of all bytes consumed. */
    static final int HEAD = LINE;

    static final int READER_TICKET = 2 * LINE;
    static final int WRITER_TICKET = 3 * LINE;
    static final int CONTROL_SIZE = 4 * LINE;

    /** The ticket of a side that needs no waking. */
    static final long AWAKE = 0;

    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer control;
    private final ByteBuffer data;

    /** Throws unless the copy that has just been made, to or from these offsets of the data, took place. */
    interface Check {
        void verify(int from, int to) throws IOException;
    }

    Ring(ByteBuffer control, ByteBuffer data) {
        this.control = control;
        this.data = data;
    }

    long get(int word) {
        return (long) WORD.getVolatile(control, word);
    }

    void set(int word, long value) {
        WORD.setVolatile(control, word, value);
    }

    /** Loads an index that the peer writes, and so could hold anything. */
    long index(int word, long least, long most) throws ProtocolException {
        long index = get(word);
        if (index < least || index > most) {
            throw new ProtocolException("the peer corrupted the shared memory: an index is " + index
                    + ", and must be from " + least + " to " + most);
        }
        return index;
    }

    /** Returns a view of the data that shows nothing yet. */
    ByteBuffer newWindow() {
        return data.duplicate().limit(0);
    }

    /** Has {@code window} show up to {@code length} bytes, as far as the ring's end. Any arguments stay within it. */
    static void aim(ByteBuffer window, long sinceOrigin, int length) {
        int offset = (int) sinceOrigin & (CAPACITY - 1);
        window.limit(Math.min(offset + length, CAPACITY)).position(offset);
    }
}
