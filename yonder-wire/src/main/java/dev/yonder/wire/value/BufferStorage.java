package dev.yonder.wire.value;

import java.nio.ByteBuffer;

/** Elements in a byte buffer, on the heap or off it. */
final class BufferStorage extends Storage {
    private final ByteBuffer buffer;

    BufferStorage(DType dtype, ByteBuffer bytes) {
        super(dtype.wordSize(), bytes.remaining() / dtype.wordSize(), bytes.order());
        buffer = bytes.slice().order(order);
        if (bytes.remaining() % wordSize != 0) {
            throw new IllegalArgumentException(bytes.remaining() + " bytes are no whole number of " + dtype);
        }
    }

    void requireBooleans(int from, int to) {
        for (int i = from; i < to; i++) {
            byte value = buffer.get(i);
            if ((value & ~1) != 0) {
                throw notBoolean(i, value);
            }
        }
    }

    @Override
    ByteBuffer memory() {
        return buffer;
    }

    @Override
    long bits(int word) {
        return switch (wordSize) {
            case 1 -> buffer.get(word);
            case 2 -> buffer.getShort(word * 2);
            case 4 -> buffer.getInt(word * 4);
            default -> buffer.getLong(word * 8);
        };
    }

    @Override
    void setBits(int word, long bits) {
        switch (wordSize) {
            case 1 -> buffer.put(word, (byte) bits);
            case 2 -> buffer.putShort(word * 2, (short) bits);
            case 4 -> buffer.putInt(word * 4, (int) bits);
            default -> buffer.putLong(word * 8, bits);
        }
    }

    @Override
    void copyTo(long offset, ByteBuffer target, int index, int length) {
        target.put(index, buffer, (int) offset, length);
    }

    @Override
    void copyFrom(long offset, ByteBuffer source, int index, int length) {
        buffer.put((int) offset, source, index, length);
    }
}
