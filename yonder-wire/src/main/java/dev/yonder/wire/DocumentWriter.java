package dev.yonder.wire;

import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.LittleEndian;
import dev.yonder.wire.value.NdArray;
import java.math.BigInteger;
import java.util.Arrays;

/** Builds one frame. A subclass writes one format, and overrides the empty methods only if it needs separators or closing marks. */
abstract class DocumentWriter {
    private static final NdArray[] NO_BUFFERS = {};

    final Dialect dialect;

    /** Room for the header's prefix, then the document up to {@link #position}. */
    byte[] bytes;

    int position = Header.PREFIX_SIZE;
    int bufferCount;
    private NdArray[] buffers = NO_BUFFERS;
    private long bufferBytes;
    private long expandedBytes;
    private boolean borrows;

    DocumentWriter(Dialect dialect, int capacity) {
        this.dialect = dialect;
        this.bytes = new byte[capacity];
    }

    abstract void nothing();

    abstract void bool(boolean value);

    abstract void integer(long value);

    abstract void bigInteger(BigInteger value);

    abstract void real(double value);

    abstract void string(String value);

    abstract void bytes(byte[] value);

    abstract void array(NdArray array, long[] shape);

    abstract void beginList(int size);

    abstract void beginTuple(int size);

    /** A plain dict is one whose keys are all strings other than the tag's. */
    abstract void beginDict(int size, boolean plain);

    abstract void beginGraph();

    abstract void beginExtension(String tag, int index);

    /** A space's document follows, then {@link #endTag}. */
    abstract void beginSpace();

    /** The codec's options follow, then {@link #endCompressed}. */
    abstract void beginCompressed(ElementType type, long[] shape, String codec);

    /** The blobs are the last buffers attached. */
    abstract void endCompressed(int blobs);

    void beforeItem(int index) {}

    void beforeKey(int index, boolean plain) {}

    void beforeValue(boolean plain) {}

    void beforeGraphField(int index) {}

    void endList() {}

    void endTuple() {}

    void endDict(boolean plain) {}

    void endGraph() {}

    void endTag() {}

    void endDocument() {}

    /** Adds an array of the caller's as a buffer, and returns its index. */
    final int attach(NdArray array) {
        boolean large = array.byteSize() >= Frame.BORROWED_SIZE;
        borrows |= large;
        return attachOwned(large ? array : array.copy());
    }

    final int attachOwned(NdArray buffer) {
        if (bufferCount == dialect.maxBuffers()) {
            String actual = "a frame of at least " + (bufferCount + 1) + " buffers";
            throw WireErrors.aboveLimit(actual, "maxBuffers", dialect.maxBuffers());
        }
        if (bufferCount == buffers.length) {
            buffers = Arrays.copyOf(buffers, 2 * bufferCount + 1);
        }
        buffers[bufferCount] = buffer;
        bufferBytes += buffer.byteSize();
        return bufferCount++;
    }

    /** Counts what a compressed array expands to, as its reader will. */
    final void expandsTo(long size) {
        expandedBytes += size;
    }

    final void put(int oneByte) {
        reserve(1);
        bytes[position++] = (byte) oneByte;
    }

    final void reserve(long more) {
        if (more > bytes.length - position) {
            grow(position + more);
        }
    }

    private void grow(long needed) {
        // Writers reserve up to a number's length more than they use.
        if (needed - 32 > dialect.maxFrameSize()) {
            Header.checkSize(needed - 32 + bufferBytes, false, dialect);
        }
        if (needed > Header.MAX_ARRAY_SIZE) {
            throw new WireException("a document of over " + needed + " bytes is above 2 GiB; send its bulk as arrays");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(Math.max(needed + 64, 2L * bytes.length), Header.MAX_ARRAY_SIZE));
    }

    final Frame finish() {
        endDocument();
        int documentLength = position - Header.PREFIX_SIZE;
        int tableSize = Long.BYTES * bufferCount;
        long size = bufferBytes + position + tableSize;
        Header.checkSize(size, true, dialect);
        Header.checkExpandedSize(size, expandedBytes, dialect);
        LittleEndian.putInt(bytes, 4, documentLength);
        if (bufferCount > 0) {
            insertTable(tableSize, documentLength);
        }
        return new Frame(bytes, position, buffers, size, borrows);
    }

    private void insertTable(int tableSize, int documentLength) {
        reserve(tableSize);
        System.arraycopy(bytes, Header.PREFIX_SIZE, bytes, Header.PREFIX_SIZE + tableSize, documentLength);
        position += tableSize;
        LittleEndian.putInt(bytes, 0, bufferCount);
        if (buffers.length > bufferCount) {
            buffers = Arrays.copyOf(buffers, bufferCount);
        }
        for (int i = 0; i < bufferCount; i++) {
            LittleEndian.putLong(bytes, Header.PREFIX_SIZE + Long.BYTES * i, buffers[i].byteSize());
        }
    }

    final void putLatin1(String text) {
        putLatin1(text, 0, text.length());
    }

    /** Appends characters that are all below 256, one byte each. */
    @SuppressWarnings("deprecation") // It takes each character's low byte, at copy speed, which is what is wanted.
    final void putLatin1(String text, int from, int to) {
        reserve(to - from);
        text.getBytes(from, to, bytes, position);
        position += to - from;
    }
}
