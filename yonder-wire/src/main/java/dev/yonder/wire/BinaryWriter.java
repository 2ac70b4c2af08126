package dev.yonder.wire;

import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.LittleEndian;
import dev.yonder.wire.value.NdArray;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Writes a document in the binary format. */
final class BinaryWriter extends DocumentWriter {
    private static final int MAX_INLINE_SIZE = 512;
    private static final int MAX_VARINT_SIZE = 9;

    private @Nullable ByteArrayOutputStream bufferTypes;

    private BinaryWriter(Dialect dialect) {
        super(dialect, 64);
        bytes[position++] = (byte) BinaryMarkers.MAGIC;
    }

    /** The return type is the superclass, so that the JVM loads this class only if the format is used. */
    static DocumentWriter create(Dialect dialect) {
        return new BinaryWriter(dialect);
    }

    @Override
    void nothing() {
        put(BinaryMarkers.NULL);
    }

    @Override
    void bool(boolean value) {
        put(value ? BinaryMarkers.TRUE : BinaryMarkers.FALSE);
    }

    @Override
    void integer(long value) {
        if (value >>> 7 == 0) {
            put((int) value);
        } else if (value == (int) value) {
            reserve(1 + Integer.BYTES);
            bytes[position] = (byte) BinaryMarkers.INT32;
            LittleEndian.putInt(bytes, position + 1, (int) value);
            position += 1 + Integer.BYTES;
        } else {
            putLong(BinaryMarkers.INT64, value);
        }
    }

    @Override
    void bigInteger(BigInteger value) {
        putBytes(BinaryMarkers.BIG_INTEGER, value.toByteArray());
    }

    @Override
    void real(double value) {
        putLong(BinaryMarkers.DOUBLE, Double.doubleToRawLongBits(value));
    }

    @Override
    void string(String value) {
        if (isLatin1(value)) {
            putCounted(BinaryMarkers.LATIN1, value.length());
            putLatin1(value);
        } else {
            putCounted(BinaryMarkers.UTF16, value.length());
            claim(2L * value.length())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asCharBuffer()
                    .put(value.toCharArray());
        }
    }

    /** The JIT compiler removes this loop for a string that is stored as Latin-1. */
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    @Override
    void bytes(byte[] value) {
        if (goesInline(value.length)) {
            putBytes(BinaryMarkers.INLINE_BYTES, value);
        } else {
            put(BinaryMarkers.BYTES);
            attach(NdArray.wrap(value));
            noteBufferType(BinaryMarkers.UNTYPED);
        }
    }

    @Override
    void array(NdArray array, long[] shape) {
        ElementType type = ElementType.of(array);
        if (goesInline(array.byteSize())) {
            beginArray(BinaryMarkers.INLINE_ARRAY, type, shape);
            array.getBytes(0, claim(array.byteSize()), (int) array.byteSize());
        } else {
            beginArray(BinaryMarkers.ARRAY, type, shape);
            attach(array);
            noteBufferType(type.id());
        }
    }

    private boolean goesInline(long size) {
        return size <= MAX_INLINE_SIZE || bufferCount == dialect.maxBuffers();
    }

    private void beginArray(int marker, ElementType type, long[] shape) {
        putCounted(marker, type.id());
        putVarint(shape.length);
        for (long axis : shape) {
            putVarint(axis);
        }
    }

    @Override
    void beginCompressed(ElementType type, long[] shape, String codec) {
        beginArray(BinaryMarkers.COMPRESSED, type, shape);
        string(codec);
    }

    @Override
    void endCompressed(int blobs) {
        putVarint(blobs);
        for (int i = 0; i < blobs; i++) {
            noteBufferType(BinaryMarkers.UNTYPED);
        }
    }

    @Override
    void beginList(int size) {
        putCounted(BinaryMarkers.LIST, size);
    }

    @Override
    void beginTuple(int size) {
        putCounted(BinaryMarkers.TUPLE, size);
    }

    @Override
    void beginDict(int size, boolean plain) {
        putCounted(BinaryMarkers.DICT, size);
    }

    @Override
    void beginGraph() {
        put(BinaryMarkers.GRAPH);
    }

    @Override
    void beginSpace() {
        put(BinaryMarkers.SPACE);
    }

    @Override
    void beginExtension(String tag, int index) {
        putCounted(BinaryMarkers.EXTENSION, index);
    }

    @Override
    void endDocument() {
        if (bufferTypes != null) {
            claim(bufferCount).put(bufferTypes.toByteArray());
        }
    }

    private void noteBufferType(int id) {
        if (bufferTypes == null) {
            bufferTypes = new ByteArrayOutputStream();
        }
        bufferTypes.write(id);
    }

    /** Steps over the next bytes of the document, and returns a view through which to fill them. */
    private ByteBuffer claim(long length) {
        reserve(length);
        ByteBuffer view = ByteBuffer.wrap(bytes, position, (int) length);
        position += (int) length;
        return view;
    }

    private void putBytes(int marker, byte[] value) {
        putCounted(marker, value.length);
        claim(value.length).put(value);
    }

    private void putLong(int marker, long value) {
        reserve(1 + Long.BYTES);
        bytes[position] = (byte) marker;
        LittleEndian.putLong(bytes, position + 1, value);
        position += 1 + Long.BYTES;
    }

    private void putCounted(int marker, int count) {
        if (count < 0x80) {
            reserve(2);
            bytes[position] = (byte) marker;
            bytes[position + 1] = (byte) count;
            position += 2;
        } else {
            put(marker);
            putVarint(count);
        }
    }

    private void putVarint(long value) {
        reserve(MAX_VARINT_SIZE);
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes[position++] = (byte) (rest | 0x80);
        }
        bytes[position++] = (byte) rest;
    }
}
