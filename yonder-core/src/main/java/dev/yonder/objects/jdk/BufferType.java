package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.value.NdArray;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** The methods that the buffer of each primitive type has, and that {@link Buffer} does not declare. */
public enum BufferType {
    BYTE(ByteBuffer.class, byte.class),
    CHAR(CharBuffer.class, char.class),
    SHORT(ShortBuffer.class, short.class),
    INT(IntBuffer.class, int.class),
    LONG(LongBuffer.class, long.class),
    FLOAT(FloatBuffer.class, float.class),
    DOUBLE(DoubleBuffer.class, double.class);

    public final Class<?> type;
    public final Class<?> element;

    BufferType(Class<?> type, Class<?> element) {
        this.type = type;
        this.element = element;
    }

    /** The type that a class is or extends; null if it is not a buffer. */
    public static @Nullable BufferType named(Class<?> type) {
        for (BufferType candidate : values()) {
            if (candidate.type.isAssignableFrom(type)) {
                return candidate;
            }
        }
        return null;
    }

    public static BufferType of(Buffer buffer) {
        return Expect.as(BufferType.class, named(buffer.getClass()));
    }

    /** The type whose elements cross as that wire value. */
    public static BufferType ofElements(@Nullable Object node) {
        if (node instanceof byte[]) {
            return BYTE;
        }
        return switch (Expect.as(NdArray.class, node).dtype()) {
            case INT16 -> SHORT;
            case INT32 -> INT;
            case INT64 -> LONG;
            case FLOAT32 -> FLOAT;
            case FLOAT64 -> DOUBLE;
            default -> CHAR;
        };
    }

    public Buffer wrap(Object array) {
        return switch (this) {
            case BYTE -> ByteBuffer.wrap((byte[]) array);
            case CHAR -> CharBuffer.wrap((char[]) array);
            case SHORT -> ShortBuffer.wrap((short[]) array);
            case INT -> IntBuffer.wrap((int[]) array);
            case LONG -> LongBuffer.wrap((long[]) array);
            case FLOAT -> FloatBuffer.wrap((float[]) array);
            case DOUBLE -> DoubleBuffer.wrap((double[]) array);
        };
    }

    public Buffer readOnly(Buffer buffer) {
        return switch (this) {
            case BYTE -> ((ByteBuffer) buffer).asReadOnlyBuffer();
            case CHAR -> ((CharBuffer) buffer).asReadOnlyBuffer();
            case SHORT -> ((ShortBuffer) buffer).asReadOnlyBuffer();
            case INT -> ((IntBuffer) buffer).asReadOnlyBuffer();
            case LONG -> ((LongBuffer) buffer).asReadOnlyBuffer();
            case FLOAT -> ((FloatBuffer) buffer).asReadOnlyBuffer();
            case DOUBLE -> ((DoubleBuffer) buffer).asReadOnlyBuffer();
        };
    }

    /** Fills {@code array} from the buffer's start, whatever its position and limit. */
    public void get(Buffer buffer, Object array) {
        Buffer whole = buffer.duplicate().clear();
        switch (this) {
            case BYTE -> ((ByteBuffer) whole).get((byte[]) array);
            case CHAR -> ((CharBuffer) whole).get((char[]) array);
            case SHORT -> ((ShortBuffer) whole).get((short[]) array);
            case INT -> ((IntBuffer) whole).get((int[]) array);
            case LONG -> ((LongBuffer) whole).get((long[]) array);
            case FLOAT -> ((FloatBuffer) whole).get((float[]) array);
            case DOUBLE -> ((DoubleBuffer) whole).get((double[]) array);
        }
    }

    /** Writes elements at an index, whatever the buffer's limit. */
    public void put(Buffer buffer, int index, Object array, int offset, int length) {
        Buffer whole = buffer.duplicate().clear();
        switch (this) {
            case BYTE -> ((ByteBuffer) whole).put(index, (byte[]) array, offset, length);
            case CHAR -> ((CharBuffer) whole).put(index, (char[]) array, offset, length);
            case SHORT -> ((ShortBuffer) whole).put(index, (short[]) array, offset, length);
            case INT -> ((IntBuffer) whole).put(index, (int[]) array, offset, length);
            case LONG -> ((LongBuffer) whole).put(index, (long[]) array, offset, length);
            case FLOAT -> ((FloatBuffer) whole).put(index, (float[]) array, offset, length);
            case DOUBLE -> ((DoubleBuffer) whole).put(index, (double[]) array, offset, length);
        }
    }
}
