package dev.yonder.wire.value;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** An array's memory, seen either as words (numbers of one width) or as the bytes that spell them in one order. */
abstract sealed class Storage permits ArrayStorage, BufferStorage {
    private static final int COMPARED_AT_ONCE = 8 << 10;

    final int wordSize;
    final int words;
    final ByteOrder order;

    Storage(int wordSize, int words, ByteOrder order) {
        this.wordSize = wordSize;
        this.words = words;
        this.order = wordSize == 1 ? ByteOrder.LITTLE_ENDIAN : order;
    }

    final long byteSize() {
        return (long) words * wordSize;
    }

    /** The primitive array or buffer itself. */
    abstract Object memory();

    /** A word's bits, sign-extended. */
    abstract long bits(int word);

    abstract void setBits(int word, long bits);

    /** Copies bytes to an absolute index of the target, whose position and order play no part. */
    abstract void copyTo(long offset, ByteBuffer target, int index, int length);

    /** Copies bytes from an absolute index of the source, reading each once. */
    abstract void copyFrom(long offset, ByteBuffer source, int index, int length);

    static IllegalArgumentException notBoolean(long index, byte value) {
        return new IllegalArgumentException(
                "element " + index + " of a bool array is " + (value & 0xFF) + "; it must be 0 or 1");
    }

    /** Compares with a storage of the same size, in bulk. */
    final boolean hasBytesOf(Storage other) {
        long size = (long) words * wordSize;
        ByteBuffer own = ByteBuffer.allocate((int) Math.min(size, COMPARED_AT_ONCE));
        ByteBuffer theirs = ByteBuffer.allocate(own.capacity());
        for (long offset = 0; offset < size; offset += own.capacity()) {
            int length = (int) Math.min(own.capacity(), size - offset);
            copyTo(offset, own, 0, length);
            other.copyTo(offset, theirs, 0, length);
            if (!own.equals(theirs)) {
                return false;
            }
        }
        return true;
    }
}
