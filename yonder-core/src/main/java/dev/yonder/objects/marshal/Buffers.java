package dev.yonder.objects.marshal;

import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.List;

/** Byte and char buffers, which cross as {@code [slot, elements, read-only, [position, limit, big-endian]]}. */
public final class Buffers {
    private static final JavaType BYTE = JavaType.of(byte.class);
    private static final JavaType CHAR = JavaType.of(char.class);

    private Buffers() {}

    static Tagged box(Boxer boxer, Buffer buffer) {
        Tagged again = boxer.slots().mention(buffer);
        return again != null ? again : box(boxer, buffer, buffer, 0);
    }

    /** Sends what lies between position and limit as if it were the whole. */
    public static Tagged boxRemaining(Boxer boxer, Buffer buffer) {
        Buffer window = buffer instanceof ByteBuffer bytes ? bytes.slice().order(bytes.order()) : buffer.slice();
        return box(boxer, buffer, window, buffer.position());
    }

    static Buffer unbox(Unboxer unboxer, List<?> parts) {
        JavaType element = parts.get(1) instanceof byte[] ? BYTE : CHAR;
        Object array = JavaArrays.primitives(parts.get(1), element.raw());
        Buffer buffer = array instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : CharBuffer.wrap((char[]) array);
        if (Expect.as(Boolean.class, parts.get(2))) {
            buffer = buffer instanceof ByteBuffer bytes
                    ? bytes.asReadOnlyBuffer()
                    : ((CharBuffer) buffer).asReadOnlyBuffer();
        }
        restoreState(buffer, Expect.list(parts.get(3), 3), 0);
        unboxer.slots().define(parts.get(0), buffer);
        if (unboxer.borrows()) {
            unboxer.slots().add(new Loan(Expect.integer(parts.get(0)), buffer, element, 0, Pristine.of(array)));
        }
        return buffer;
    }

    /** All the elements up to the capacity: the buffer's own array where it is exactly that. */
    public static Object array(Buffer buffer) {
        if (buffer.hasArray()
                && buffer.arrayOffset() == 0
                && java.lang.reflect.Array.getLength(buffer.array()) == buffer.capacity()) {
            return buffer.array();
        }
        if (buffer instanceof ByteBuffer bytes) {
            byte[] array = new byte[bytes.capacity()];
            bytes.duplicate().clear().get(array);
            return array;
        }
        char[] array = new char[buffer.capacity()];
        ((CharBuffer) buffer).duplicate().clear().get(array);
        return array;
    }

    static List<Object> state(Buffer buffer) {
        boolean bigEndian = buffer instanceof ByteBuffer bytes && bytes.order().equals(ByteOrder.BIG_ENDIAN);
        return List.of(buffer.position(), buffer.limit(), bigEndian);
    }

    static void restoreState(Buffer buffer, List<?> state, int offset) {
        int room = buffer.capacity() - offset + 1;
        buffer.limit(offset + Expect.index(state.get(1), room));
        buffer.position(offset + Expect.index(state.get(0), room));
        if (buffer instanceof ByteBuffer bytes) {
            bytes.order(Expect.as(Boolean.class, state.get(2)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        }
    }

    /** Writes elements at an index, whatever the buffer's limit. */
    static void put(Buffer buffer, int index, Object elements, int offset, int length) {
        if (buffer instanceof ByteBuffer bytes) {
            bytes.duplicate().clear().put(index, (byte[]) elements, offset, length);
        } else {
            ((CharBuffer) buffer).duplicate().clear().put(index, (char[]) elements, offset, length);
        }
    }

    private static Tagged box(Boxer boxer, Buffer original, Buffer sent, int offset) {
        JavaType element = original instanceof ByteBuffer ? BYTE : CHAR;
        Long slot = boxer.slots().assign(original);
        if (boxer.lends()) {
            boxer.slots().add(new Loan(slot, original, element, offset, null));
        }
        return Tags.of(
                Tags.BUFFER, slot, JavaArrays.boxElements(boxer, array(sent), element), sent.isReadOnly(), state(sent));
    }
}
