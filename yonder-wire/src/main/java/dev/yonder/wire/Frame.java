package dev.yonder.wire;

import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * An encoded value: a header, a document and buffers. While a frame {@link #borrows}, the caller must leave the arrays
 * in the value unchanged until it is written. A frame can be written any number of times, by any thread.
 */
public final class Frame {
    /** Arrays of at least this many bytes are borrowed; smaller ones are copied as they are encoded. */
    static final int BORROWED_SIZE = 4096;

    /** The header, then the document. */
    private final byte[] head;

    private final int headLength;
    private final NdArray[] buffers;
    private final long size;
    private final boolean borrows;

    Frame(byte[] head, int headLength, NdArray[] buffers, long size, boolean borrows) {
        this.head = head;
        this.headLength = headLength;
        this.buffers = buffers;
        this.size = size;
        this.borrows = borrows;
    }

    /** Returns the size of the whole frame in bytes. */
    public long size() {
        return size;
    }

    /** Tells whether the frame refers to a large array of the caller's, uncopied. */
    public boolean borrows() {
        return borrows;
    }

    /** Returns this frame with its own copy of whatever it borrows. */
    public Frame detached() {
        return borrows ? new Frame(head, headLength, copyBorrowed(buffers, 0), size, false) : this;
    }

    /** Returns the header's bytes. */
    public ByteBuffer header() {
        return ByteBuffer.wrap(head).slice(0, headerSize()).asReadOnlyBuffer();
    }

    /** Returns the document's bytes. */
    public ByteBuffer document() {
        return ByteBuffer.wrap(head)
                .slice(headerSize(), headLength - headerSize())
                .asReadOnlyBuffer();
    }

    /** Returns the buffers' bytes, as {@link NdArray#toByteBuffer} gives them. A {@link #cursor} never copies twice. */
    public List<ByteBuffer> buffers() {
        List<ByteBuffer> views = new ArrayList<>(buffers.length);
        for (NdArray buffer : buffers) {
            views.add(buffer.toByteBuffer().asReadOnlyBuffer());
        }
        return views;
    }

    /** Returns a new cursor at the frame's first byte. */
    public FrameCursor cursor() {
        return new FrameCursor(head, headLength, buffers, size, borrows);
    }

    /** Copies the whole frame into the target, which must have room for it. */
    public void writeTo(ByteBuffer target) {
        target.put(head, 0, headLength);
        for (NdArray buffer : buffers) {
            buffer.getBytes(0, target, Math.toIntExact(buffer.byteSize()));
        }
    }

    /** Returns the whole frame in a new array. */
    public byte[] toByteArray() {
        if (size > Header.MAX_ARRAY_SIZE) {
            throw new WireException("a frame of " + size + " bytes does not fit a byte[]; write it with a cursor");
        }
        byte[] bytes = new byte[(int) size];
        writeTo(ByteBuffer.wrap(bytes));
        return bytes;
    }

    /** The same buffers, of which those from this index on are no longer the caller's. */
    static NdArray[] copyBorrowed(NdArray[] buffers, int from) {
        NdArray[] owned = buffers.clone();
        for (int i = from; i < owned.length; i++) {
            if (owned[i].byteSize() >= BORROWED_SIZE) {
                owned[i] = owned[i].copy();
            }
        }
        return owned;
    }

    private int headerSize() {
        return Header.PREFIX_SIZE + Long.BYTES * buffers.length;
    }
}
