package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Arrays as a peer without Java's types has them: one block of any rank, where Java has an array of arrays. Changes to
 * such a block are counted in row-major order.
 */
final class DenseArrays {
    private DenseArrays() {}

    /** Null unless it is a rectangular array of primitive arrays. Rows of bytes are blobs, and stay apart. */
    static @Nullable Tagged box(Boxer boxer, Object array) {
        Class<?> leaf = leafOf(array.getClass());
        NdArray block = array instanceof Object[] && leaf.isPrimitive() && leaf != byte.class ? flatten(array) : null;
        if (block == null) {
            return null;
        }
        Long slot = boxer.slots().assign(array);
        if (boxer.lends()) {
            boxer.slots().add(new Loan(slot, array, JavaType.of(leaf), 0, null));
        }
        String element = array.getClass().getComponentType().getTypeName();
        return Tags.of(Tags.ARRAY, slot, element, boxer.box(block, JavaType.OBJECT));
    }

    /** Converts a lent block to the declared type, and notes it for the copy-back. */
    static Object unbox(Unboxer unboxer, List<?> parts, JavaType declared) {
        if (parts.get(2) instanceof List || parts.get(2) instanceof Tuple || parts.get(2) instanceof Tagged) {
            return unboxSequence(unboxer, parts, declared);
        }
        Object block = parts.get(2) instanceof byte[] bytes ? bytes : Expect.as(NdArray.class, parts.get(2));
        Object value = Expect.as(Object.class, unboxer.unbox(block, declared));
        unboxer.slots().define(parts.get(0), value);
        Pristine pristine = unboxer.borrows() ? pristine(value, block) : null;
        if (pristine != null) {
            Class<?> element = leafOf((value instanceof Buffer buffer ? buffer.array() : value).getClass());
            unboxer.slots().add(new Loan(Expect.integer(parts.get(0)), value, JavaType.of(element), 0, pristine));
        }
        return value;
    }

    /** Whether a loan is an array of arrays that crossed as one block. */
    static boolean isNested(Loan loan) {
        return loan.object() instanceof Object[] && loan.element().raw().isPrimitive();
    }

    /** The callee: the elements of a nested loan, as they are now. */
    static Object elements(Loan loan) {
        NdArray now = flatten(loan.object());
        if (now == null || now.size() != Objects.requireNonNull(loan.pristine()).length()) {
            throw new RefusedException("it changed the shape of an array that it was given; have it return a new one");
        }
        return now.toArray(loan.element().raw());
    }

    /** The callee: a change that holds the whole of a lent {@code NdArray}; null if that is as it arrived. */
    static @Nullable List<@Nullable Object> change(Loan loan, NdArray now) {
        return Objects.requireNonNull(loan.pristine()).matches(now)
                ? null
                : Arrays.asList(loan.slot(), new int[] {0, (int) now.size()}, now.reshape(now.size()), null, null);
    }

    /** The caller: the innermost arrays of a nested loan, in order. */
    static List<Object> rows(Object array) {
        List<Object> rows = List.of(array);
        for (Class<?> type = array.getClass(); type.getComponentType().isArray(); type = type.getComponentType()) {
            rows = inner(rows);
        }
        return rows;
    }

    /** The caller: writes a run of elements across rows. */
    static void put(List<Object> rows, int index, Object elements, int offset, int length) {
        int width = Array.getLength(rows.get(0));
        for (int done = 0, count; done < length; done += count) {
            int column = (index + done) % width;
            count = Math.min(length - done, width - column);
            System.arraycopy(elements, offset + done, rows.get((index + done) / width), column, count);
        }
    }

    /** A lent list is a loan only where it becomes an array. Each mention of it has its elements, and the one slot. */
    private static Object unboxSequence(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object earlier = declared.raw().isArray() ? unboxer.slots().find(parts.get(0)) : null;
        if (earlier != null && declared.raw().isInstance(earlier)) {
            return earlier;
        }
        Object value = Expect.as(Object.class, unboxer.unbox(parts.get(2), declared));
        if (value.getClass().isArray() && unboxer.borrows()) {
            if (earlier == null) {
                unboxer.slots().define(parts.get(0), value);
            }
            unboxer.slots()
                    .add(new Loan(Expect.integer(parts.get(0)), value, declared.component(), 0, Pristine.of(value)));
        }
        return value;
    }

    private static @Nullable Pristine pristine(Object value, Object block) {
        if (value instanceof NdArray array) {
            return Pristine.of(array);
        }
        Object array = value instanceof Buffer buffer ? Buffers.array(buffer) : value;
        if (!array.getClass().isArray()) {
            return null;
        }
        // Rows are copied out of the block, which therefore stays as it is.
        return array instanceof Object[]
                ? new Pristine.InHeap(JavaArrays.primitives(block, leafOf(array.getClass())))
                : Pristine.of(array);
    }

    private static @Nullable NdArray flatten(Object array) {
        LongStream.Builder shape = LongStream.builder();
        List<Object> level = List.of(array);
        for (Class<?> type = array.getClass().getComponentType(); ; type = type.getComponentType()) {
            int length = level.isEmpty() || level.get(0) == null ? 0 : Array.getLength(level.get(0));
            if (level.stream().anyMatch(row -> row == null || Array.getLength(row) != length)) {
                return null;
            }
            shape.add(length);
            if (type.isPrimitive()) {
                Object flat = Array.newInstance(type, Math.multiplyExact(level.size(), length));
                for (int row = 0; row < level.size(); row++) {
                    System.arraycopy(level.get(row), 0, flat, row * length, length);
                }
                return NdArray.wrapArray(flat).reshape(shape.build().toArray());
            }
            level = inner(level);
        }
    }

    private static List<Object> inner(List<Object> arrays) {
        List<Object> inner = new ArrayList<>();
        arrays.forEach(array -> inner.addAll(Arrays.asList((Object[]) array)));
        return inner;
    }

    private static Class<?> leafOf(Class<?> type) {
        return type.isArray() ? leafOf(type.getComponentType()) : type;
    }
}
