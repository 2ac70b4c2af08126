package dev.yonder.wire;

import dev.yonder.wire.value.NdArray;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Spells a document in the binary format. */
final class BinaryWriter extends DocumentWriter {
    private static final int MAX_INLINE_SIZE = 512;
    private static final int MAX_VARINT_SIZE = 9;

    private @Nullable ByteArrayOutputStream bufferTypes;

    private BinaryWriter(Dialect dialect) {
        super(dialect, 64);
        bytes[position++] = (byte) Binary.MAGIC;
    }

    /** Typed as its superclass so that verifying the caller does not load this class. */
    static DocumentWriter create(Dialect dialect) {
        return new BinaryWriter(dialect);
    }

    @Override
    void nothing() {
        put(Binary.NULL);
    }

    @Override
    void bool(boolean value) {
        put(value ? Binary.TRUE : Binary.FALSE);
    }

    @Override
    void integer(long value) {
        if (value >>> 7 == 0) {
            put((int) value);
        } else if (value == (int) value) {
            reserve(1 + Integer.BYTES);
            bytes[position] = (byte) Binary.INT32;
            LittleEndian.putInt(bytes, position + 1, (int) value);
            position += 1 + Integer.BYTES;
        } else {
            putLong(Binary.INT64, value);
        }
    }

    @Override
    void bigInteger(BigInteger value) {
        putBytes(Binary.BIG_INTEGER, value.toByteArray());
    }

    @Override
    void real(double value) {
        putLong(Binary.DOUBLE, Double.doubleToRawLongBits(value));
    }

    @Override
    void string(String value) {
        if (isLatin1(value)) {
            putCounted(Binary.LATIN1, value.length());
            putLatin1(value);
        } else {
            putCounted(Binary.UTF16, value.length());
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
            putBytes(Binary.INLINE_BYTES, value);
        } else {
            put(Binary.BYTES);
            attach(NdArray.wrap(value));
            noteBufferType(Binary.UNTYPED);
        }
    }

    @Override
    void array(NdArray array, long[] shape) {
        ElementType type = ElementType.of(array);
        if (goesInline(array.byteSize())) {
            beginArray(Binary.INLINE_ARRAY, type, shape);
            array.getBytes(0, claim(array.byteSize()), (int) array.byteSize());
        } else {
            beginArray(Binary.ARRAY, type, shape);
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
        beginArray(Binary.COMPRESSED, type, shape);
        string(codec);
    }

    @Override
    void endCompressed(int blobs) {
        putVarint(blobs);
        for (int i = 0; i < blobs; i++) {
            noteBufferType(Binary.UNTYPED);
        }
    }

    @Override
    void beginList(int size) {
        putCounted(Binary.LIST, size);
    }

    @Override
    void beginTuple(int size) {
        putCounted(Binary.TUPLE, size);
    }

    @Override
    void beginDict(int size, boolean plain) {
        putCounted(Binary.DICT, size);
    }

    @Override
    void beginGraph() {
        put(Binary.GRAPH);
    }

    @Override
    void beginSpace() {
        put(Binary.SPACE);
    }

    @Override
    void beginExtension(String tag, int index) {
        putCounted(Binary.EXTENSION, index);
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
