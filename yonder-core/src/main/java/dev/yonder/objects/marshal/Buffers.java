package dev.yonder.objects.marshal;

import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Buffers of any primitive type, which cross as {@code [slot, elements, read-only, [position, limit, big-endian]]}. */
public final class Buffers {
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
        BufferType type = BufferType.ofElements(parts.get(1));
        JavaType element = JavaType.of(type.element);
        Object array = JavaArrays.primitives(parts.get(1), type.element);
        Buffer buffer = Expect.as(Boolean.class, parts.get(2)) ? type.readOnly(type.wrap(array)) : type.wrap(array);
        restoreState(buffer, Expect.list(parts.get(3), 3), 0);
        unboxer.slots().define(parts.get(0), buffer);
        if (unboxer.borrows()) {
            unboxer.slots().add(new Loan(Expect.integer(parts.get(0)), buffer, element, 0, Pristine.of(array)));
        }
        return buffer;
    }

    /** All the elements up to the capacity: the buffer's own array where it is exactly that. */
    public static Object array(Buffer buffer) {
        if (buffer.hasArray() && buffer.arrayOffset() == 0 && Array.getLength(buffer.array()) == buffer.capacity()) {
            return buffer.array();
        }
        BufferType type = BufferType.of(buffer);
        Object array = Array.newInstance(type.element, buffer.capacity());
        type.get(buffer, array);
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

    private static Tagged box(Boxer boxer, Buffer original, Buffer sent, int offset) {
        JavaType element = JavaType.of(BufferType.of(original).element);
        Long slot = boxer.slots().assign(original);
        if (boxer.lends()) {
            boxer.slots().add(new Loan(slot, original, element, offset, null));
        }
        return Tags.of(
                Tags.BUFFER, slot, JavaArrays.boxElements(boxer, array(sent), element), sent.isReadOnly(), state(sent));
    }
}
