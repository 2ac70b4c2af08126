package dev.yonder.wire.value;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** An array's memory, seen either as lanes (numbers of one width) or as the bytes that spell them in one order. */
abstract sealed class Storage permits ArrayStorage, BufferStorage {
    final int laneSize;
    final int lanes;
    final ByteOrder order;

    Storage(int laneSize, int lanes, ByteOrder order) {
        this.laneSize = laneSize;
        this.lanes = lanes;
        this.order = laneSize == 1 ? ByteOrder.LITTLE_ENDIAN : order;
    }

    final long byteSize() {
        return (long) lanes * laneSize;
    }

    /** The primitive array or buffer itself. */
    abstract Object memory();

    /** A lane's bits, sign-extended. */
    abstract long bits(int lane);

    abstract void setBits(int lane, long bits);

    /** Copies bytes to an absolute index of the target, whose position and order play no part. */
    abstract void copyTo(long offset, ByteBuffer target, int index, int length);

    /** Copies bytes from an absolute index of the source, reading each once. */
    abstract void copyFrom(long offset, ByteBuffer source, int index, int length);

    static IllegalArgumentException notBoolean(long index, byte value) {
        return new IllegalArgumentException(
                "element " + index + " of a bool array is " + (value & 0xFF) + "; it must be 0 or 1");
    }
}
