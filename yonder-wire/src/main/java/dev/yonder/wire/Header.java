package dev.yonder.wire;

import dev.yonder.wire.syntax.LittleEndian;

/** The start of a frame: the lengths of its parts, already checked against a dialect's limits. */
public final class Header {
    /** The buffer count and the document's length. */
    static final int PREFIX_SIZE = 8;

    /** The most bytes that one Java array holds. */
    static final int MAX_ARRAY_SIZE = Integer.MAX_VALUE - 8;

    private static final long[] NO_BUFFERS = {};

    private final int documentLength;
    private final long[] bufferLengths;
    private final long frameSize;

    private Header(int documentLength, long[] bufferLengths, long frameSize) {
        this.documentLength = documentLength;
        this.bufferLengths = bufferLengths;
        this.frameSize = frameSize;
    }

    /** Checks the prefix at the start of the array, and returns the size of the table of lengths that follows it. */
    static int tableSize(byte[] prefix, Dialect dialect) {
        long buffers = Integer.toUnsignedLong(LittleEndian.getInt(prefix, 0));
        long document = Integer.toUnsignedLong(LittleEndian.getInt(prefix, 4));
        checkBufferCount(buffers, dialect);
        checkSize(PREFIX_SIZE + Long.BYTES * buffers + document, buffers == 0, dialect);
        if (document == 0 || document > MAX_ARRAY_SIZE) {
            throw WireErrors.malformed("the document's length is " + document + "; it must be from 1 byte to 2 GiB");
        }
        return Long.BYTES * (int) buffers;
    }

    /** Returns the document's length from a prefix that {@link #tableSize} has checked. */
    static int documentLength(byte[] prefix) {
        return LittleEndian.getInt(prefix, 4);
    }

    /** Reads a prefix that {@link #tableSize} has passed, and its table. */
    static Header read(byte[] prefix, byte[] table, int tableOffset, Dialect dialect) {
        int count = LittleEndian.getInt(prefix, 0);
        int document = documentLength(prefix);
        long[] lengths = count == 0 ? NO_BUFFERS : new long[count];
        long size = PREFIX_SIZE + (long) Long.BYTES * count + document;
        for (int i = 0; i < count; i++) {
            lengths[i] = LittleEndian.getLong(table, tableOffset + Long.BYTES * i);
            size += lengths[i];
            if (lengths[i] < 0 || size < 0) {
                String buffer = "buffer " + i + " of " + Long.toUnsignedString(lengths[i]) + " bytes";
                throw WireErrors.aboveLimit(buffer, "maxFrameSize", dialect.maxFrameSize());
            }
        }
        checkSize(size, true, dialect);
        return new Header(document, lengths, size);
    }

    static void checkBufferCount(long buffers, Dialect dialect) {
        if (buffers > dialect.maxBuffers()) {
            throw WireErrors.aboveLimit("a frame of " + buffers + " buffers", "maxBuffers", dialect.maxBuffers());
        }
    }

    static void checkExpandedSize(long size, long expansion, Dialect dialect) {
        if (expansion > dialect.maxFrameSize() - size) {
            String frame = "a frame that expands to at least " + Long.toUnsignedString(size + expansion) + " bytes";
            throw WireErrors.aboveLimit(frame, "maxFrameSize", dialect.maxFrameSize());
        }
    }

    static void checkSize(long size, boolean exact, Dialect dialect) {
        if (size > dialect.maxFrameSize()) {
            String frame = "a frame of " + (exact ? "" : "at least ") + size + " bytes";
            throw WireErrors.aboveLimit(frame, "maxFrameSize", dialect.maxFrameSize());
        }
    }

    /** Returns the header's own size in bytes. */
    public int size() {
        return PREFIX_SIZE + Long.BYTES * bufferLengths.length;
    }

    /** Returns the document's length in bytes. */
    public int documentLength() {
        return documentLength;
    }

    /** Returns the number of buffers. */
    public int bufferCount() {
        return bufferLengths.length;
    }

    /** Returns one buffer's length in bytes. */
    public long bufferLength(int index) {
        return bufferLengths[index];
    }

    /** Returns the size of the whole frame in bytes. */
    public long frameSize() {
        return frameSize;
    }
}
