package dev.yonder.wire.value;

import java.nio.ByteBuffer;

/** Elements in a byte buffer, on the heap or off it. */
final class BufferStorage extends Storage {
    private final ByteBuffer buffer;

    BufferStorage(DType dtype, ByteBuffer bytes) {
        super(dtype.laneSize(), bytes.remaining() / dtype.laneSize(), bytes.order());
        buffer = bytes.slice().order(order);
        if (bytes.remaining() % laneSize != 0) {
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
    long bits(int lane) {
        return switch (laneSize) {
            case 1 -> buffer.get(lane);
            case 2 -> buffer.getShort(lane * 2);
            case 4 -> buffer.getInt(lane * 4);
            default -> buffer.getLong(lane * 8);
        };
    }

    @Override
    void setBits(int lane, long bits) {
        switch (laneSize) {
            case 1 -> buffer.put(lane, (byte) bits);
            case 2 -> buffer.putShort(lane * 2, (short) bits);
            case 4 -> buffer.putInt(lane * 4, (int) bits);
            default -> buffer.putLong(lane * 8, bits);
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
