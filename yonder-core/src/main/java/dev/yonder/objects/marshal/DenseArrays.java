package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.convert.ArrayItems;
import dev.yonder.objects.convert.CollectionLoan;
import dev.yonder.objects.convert.ConcreteCollections;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
        if (!(parts.get(2) instanceof byte[] || parts.get(2) instanceof NdArray)) {
            return unboxContainer(unboxer, parts, declared);
        }
        Object sent = parts.get(2) instanceof byte[] bytes && isCollection(declared)
                ? ArrayItems.ofBytes(bytes)
                : parts.get(2);
        if (sent instanceof NdArray array && array.rank() > 0 && isCollection(declared)) {
            return unboxAsCollection(unboxer, parts, array, declared);
        }
        Object block = parts.get(2) instanceof NdArray array
                ? Conversions.rounded(unboxer, array, declared)
                : Expect.as(byte[].class, parts.get(2));
        Object value = Expect.as(Object.class, unboxer.unbox(block, declared));
        unboxer.slots().define(parts.get(0), value);
        if (value instanceof Object[] && !leafOf(value.getClass()).isPrimitive()) {
            lendArray(unboxer, parts, value, declared);
            return value;
        }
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

    /** Whether it is one of the collections that a sequence can become. */
    static boolean isCollection(JavaType declared) {
        Class<?> raw = declared.raw();
        return Iterable.class.isAssignableFrom(raw)
                && (raw.isAssignableFrom(List.class)
                        || raw == Set.class
                        || ConcreteCollections.sourceOf(declared) != null);
    }

    /** Each mention of a lent list, set, dict or table has its contents, and the one slot. */
    private static Object unboxContainer(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object earlier = declared.raw().isArray() ? unboxer.slots().find(parts.get(0)) : null;
        if (earlier != null && declared.raw().isInstance(earlier)) {
            return earlier;
        }
        Object node = parts.get(2);
        JavaType source = ConcreteCollections.sourceOf(declared);
        Object value = Expect.as(Object.class, unboxer.unbox(node, source != null ? source : declared));
        if (value.getClass().isArray()) {
            if (earlier == null && unboxer.borrows()) {
                unboxer.slots().define(parts.get(0), value);
            }
            lendArray(unboxer, parts, value, declared);
            return value;
        }
        if (node instanceof Tagged table && table.tag().equals(Tags.TABLE)) {
            lendColumns(unboxer, parts, value);
        }
        long count = countOf(node);
        Kind kind = unboxer.marshaller.types.kindOf(value.getClass());
        boolean isCopy = kind == Kind.FROZEN_LIST || kind == Kind.FROZEN_SET || kind == Kind.FROZEN_MAP;
        // What cannot change in Python, such as a tuple, cannot here either, unless the declared class has to.
        return isCopy && (count >= 0 || source != null)
                ? lendCollection(unboxer, parts, value, count, declared)
                : value;
    }

    /** The number of items or entries in a list, a set or a map; -1 for any other node. */
    private static long countOf(@Nullable Object node) {
        if (node instanceof Tagged tagged
                && (tagged.tag().equals(Tags.SET) || tagged.tag().equals(Tags.MAP))) {
            return Expect.list(tagged.value()).size() / (tagged.tag().equals(Tags.MAP) ? 2 : 1);
        }
        return node instanceof List || node instanceof Map ? ConcreteCollections.sizeOf(node) : -1;
    }

    /** The rows of a matrix are lent as those of a nested array are. */
    private static Object unboxAsCollection(Unboxer unboxer, List<?> parts, NdArray array, JavaType declared) {
        JavaType source = Objects.requireNonNullElse(ConcreteCollections.sourceOf(declared), declared);
        Class<?> row = declared.element().raw();
        if (row.isArray()) {
            Object[] rows = (Object[]) unbox(unboxer, parts, JavaType.of((Type) row.arrayType()));
            return lendCollection(
                    unboxer, parts, FrozenCollections.collect(unboxer, rows, source, List.of()), rows.length, declared);
        }
        Object contents = Expect.as(Object.class, unboxer.fit(array, source));
        Object collection = lendCollection(unboxer, parts, contents, array.shape()[0], declared);
        unboxer.slots().define(parts.get(0), collection);
        return collection;
    }

    private static Object lendCollection(
            Unboxer unboxer, List<?> parts, Object contents, long count, JavaType declared) {
        // A fourth part marks the copy of one of Java's collections that cannot change.
        boolean isFixed = parts.size() > 3 && declared.raw().isInstance(contents);
        if (isFixed || !unboxer.borrows() || !unboxer.marshaller.isPeerUntyped()) {
            return Expect.as(Object.class, unboxer.fit(contents, declared));
        }
        Long slot = Expect.integer(parts.get(0));
        return unboxer.slots()
                .borrow(slot, declared, () -> new CollectionLoan(slot, contents, count, declared))
                .collection();
    }

    private static void lendArray(Unboxer unboxer, List<?> parts, Object array, JavaType declared) {
        if (unboxer.borrows()) {
            unboxer.slots()
                    .add(new Loan(Expect.integer(parts.get(0)), array, declared.component(), 0, Pristine.of(array)));
        }
    }

    /** A table cannot take a change to one of the arrays that were made of it, but must hear of one. */
    private static void lendColumns(Unboxer unboxer, List<?> parts, Object table) {
        Object contents = table instanceof Map<?, ?> map ? map.values() : table;
        for (Object part : Expect.as(Collection.class, contents)) {
            if (part != null && part.getClass().isArray()) {
                lendArray(unboxer, parts, part, JavaType.of((Type) part.getClass()));
            }
        }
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

    static Class<?> leafOf(Class<?> type) {
        return type.isArray() ? leafOf(type.getComponentType()) : type;
    }
}
