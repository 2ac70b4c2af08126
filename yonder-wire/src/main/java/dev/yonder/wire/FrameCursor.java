package dev.yonder.wire;

import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes one frame out in pieces of any size. One thread at a time may use it. */
public final class FrameCursor {
    private final byte[] head;
    private final int headLength;
    private int headOffset;
    private NdArray[] buffers;
    private int index;
    private long offset;
    private long remaining;
    private boolean borrows;

    FrameCursor(byte[] head, int headLength, NdArray[] buffers, long size, boolean borrows) {
        this.head = head;
        this.headLength = headLength;
        this.buffers = buffers;
        this.remaining = size;
        this.borrows = borrows;
    }

    /** Copies what fits into the target, whatever its byte order, and tells whether the frame is finished. */
    public boolean writeTo(ByteBuffer target) {
        int length = Math.min(headLength - headOffset, target.remaining());
        target.put(head, headOffset, length);
        headOffset += length;
        remaining -= length;
        while (remaining > 0 && target.hasRemaining()) {
            NdArray buffer = buffers[index];
            length = (int) Math.min(buffer.byteSize() - offset, target.remaining());
            buffer.getBytes(offset, target, length);
            offset += length;
            remaining -= length;
            if (offset == buffer.byteSize()) {
                index++;
                offset = 0;
            }
        }
        return remaining == 0;
    }

    /** Returns the number of bytes still to write. */
    public long remaining() {
        return remaining;
    }

    /** Copies what is still unwritten of borrowed arrays, so that the caller may change them. */
    public void detach() {
        if (!borrows || remaining == 0) {
            return;
        }
        NdArray current = buffers[index];
        int itemSize = current.dtype().itemSize();
        NdArray[] unwritten = Frame.copyBorrowed(Arrays.copyOfRange(buffers, index, buffers.length), 1);
        unwritten[0] = current.copyOfRange(offset / itemSize, current.size());
        buffers = unwritten;
        index = 0;
        offset %= itemSize;
        borrows = false;
    }
}
