package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Java arrays of any element type and depth, which cross as {@code [slot, type, elements]}. */
public final class JavaArrays {
    private JavaArrays() {}

    static Tagged box(Boxer boxer, Object array, JavaType declared) {
        Tagged again = boxer.slots().mention(array);
        if (again != null) {
            return again;
        }
        Tagged dense = boxer.marshaller.isPeerUntyped() ? DenseArrays.box(boxer, array) : null;
        if (dense != null) {
            return dense;
        }
        LocalTypes types = boxer.marshaller.types;
        JavaType element = declared.component().raw() == Object.class && holdsOnlyJdkValues(types, array)
                ? JavaType.of((Type) array.getClass().getComponentType())
                : shownElement(types, array, declared);
        String actual = array.getClass().getComponentType().getTypeName();
        return box(boxer, array, array, 0, componentOf(declared, element, actual), element);
    }

    /** Sends a range of a primitive array as if it were the whole. */
    public static Tagged boxRange(Boxer boxer, Object array, int offset, int length) {
        JavaType element = JavaType.of(array.getClass().getComponentType());
        return box(
                boxer,
                array,
                length == Array.getLength(array) ? array : copy(array, offset, length),
                offset,
                element.raw(),
                element);
    }

    static Object boxElements(Boxer boxer, Object array, JavaType element) {
        if (array instanceof Object[] objects) {
            return Columns.box(boxer, Arrays.asList(objects), element);
        }
        if (array instanceof byte[] bytes) {
            boxer.addWeight(bytes.length);
            return boxer.purpose() == Boxer.Purpose.ONE_WAY ? bytes.clone() : bytes;
        }
        return Objects.requireNonNull(boxer.box(NdArray.wrapArray(array), JavaType.OBJECT));
    }

    static Object unbox(Unboxer unboxer, List<?> parts, JavaType declared) {
        if (parts.get(1) == null) {
            return DenseArrays.unbox(unboxer, parts, declared);
        }
        String name = Expect.string(parts.get(1));
        JavaType element = elementType(unboxer, name, declared);
        Class<?> component = componentOf(declared, element, name);
        Object data = parts.get(2);
        Object array;
        if (element.raw().isPrimitive()) {
            array = primitives(data, element.raw());
            unboxer.slots().define(parts.get(0), array);
        } else if (data instanceof List<?> nodes) {
            // An array may contain itself.
            Object[] objects = (Object[]) Array.newInstance(component, nodes.size());
            unboxer.slots().define(parts.get(0), objects);
            System.arraycopy(unboxer.unboxAll(nodes, element), 0, objects, 0, objects.length);
            array = objects;
        } else {
            array = of(
                    component,
                    Columns.unbox(
                            unboxer, Expect.list(Expect.as(Tagged.class, data).value(), 2), element));
            unboxer.slots().define(parts.get(0), array);
        }
        if (unboxer.borrows()) {
            // The peer chose the array's type, and must not thereby choose what its new elements show.
            JavaType shown = shownElement(unboxer.marshaller.types, array, declared);
            unboxer.slots().add(new Loan(Expect.integer(parts.get(0)), array, shown, 0, Pristine.of(array)));
        }
        return array;
    }

    /** The flat primitive array that a {@code bytes} or {@code nd} value holds. */
    static Object primitives(@Nullable Object data, Class<?> component) {
        if (data instanceof byte[] bytes && component == byte.class) {
            return bytes;
        }
        try {
            return (data instanceof byte[] bytes ? NdArray.wrapArray(bytes) : Expect.as(NdArray.class, data))
                    .toArray(component);
        } catch (IllegalArgumentException lossy) {
            throw new RefusedException(String.valueOf(lossy.getMessage()), lossy, false);
        }
    }

    /** Converts to a nested primitive array of the same rank, or to a scalar; null if {@code declared} is neither. */
    static @Nullable Object fromNd(Unboxer unboxer, NdArray array, JavaType declared) {
        Class<?> leaf = declared.raw();
        int rank = 0;
        for (; leaf.isArray(); leaf = leaf.getComponentType()) {
            rank++;
        }
        leaf = rank == 0 ? Classes.unboxed(leaf) : leaf;
        if (!leaf.isPrimitive()) {
            return null;
        }
        if (rank != array.rank()) {
            throw new RefusedException("an array of shape " + Arrays.toString(array.shape()) + " is not a " + declared);
        }
        Object flat = primitives(array, leaf);
        if (rank < 2) {
            return rank == 0 ? Array.get(flat, 0) : flat;
        }
        long limit = unboxer.marshaller.maxElements;
        long rows = 1;
        for (int axis = 0; axis < rank - 1; axis++) {
            rows *= Math.min(array.shape()[axis], Integer.MAX_VALUE);
            if (rows > Math.min(limit, Integer.MAX_VALUE)) {
                throw new RefusedException(
                        "shape " + Arrays.toString(array.shape()) + " has more rows than maxElements (" + limit + ")");
            }
        }
        return nest(flat, 0, declared.raw(), array.shape(), 0);
    }

    static Object of(Class<?> component, @Nullable Object[] values) {
        Object array = Array.newInstance(component, values.length);
        if (component.isPrimitive()) {
            for (int i = 0; i < values.length; i++) {
                Array.set(array, i, values[i]);
            }
        } else {
            System.arraycopy(values, 0, array, 0, values.length);
        }
        return array;
    }

    static Object copy(Object array, int offset, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, offset, copy, 0, length);
        return copy;
    }

    /** Finds a class by its name in source form. Naming a class of the JDK builds nothing, so all of those count. */
    static @Nullable Class<?> findType(Unboxer unboxer, String name, JavaType expected) {
        JavaType element = expected;
        while (element.raw().isArray()) {
            element = element.component();
        }
        JavaType family = element;
        return Classes.named(name, leaf -> {
            Class<?> known = unboxer.knownClass(leaf, family);
            return known != null ? known : Classes.ofJdk(leaf);
        });
    }

    /** Finds a {@code Class} value. The callee may well build one, so the JDK's count only if they are values. */
    static Class<?> requireType(Unboxer unboxer, String name, JavaType expected) {
        Class<?> type = findType(unboxer, name, expected);
        Class<?> leaf = type;
        while (leaf != null && leaf.isArray()) {
            leaf = leaf.getComponentType();
        }
        if (type == null || leaf == null || !isNameable(unboxer, leaf, expected)) {
            throw Unboxer.unknown(name);
        }
        if (!expected.isLoose() && !expected.raw().isAssignableFrom(Classes.boxed(type))) {
            throw new RefusedException(type.getTypeName() + ".class is not a Class<? extends " + expected + ">");
        }
        return type;
    }

    private static boolean isNameable(Unboxer unboxer, Class<?> type, JavaType expected) {
        return type.isPrimitive()
                || type.isInterface()
                || type == Object.class
                || isValue(unboxer.marshaller.types, type)
                || unboxer.knownClass(type.getName(), expected) != null;
    }

    private static boolean isValue(LocalTypes types, Class<?> type) {
        Kind kind = types.kindOf(type);
        return kind != Kind.REFERENCE && kind != Kind.FORBIDDEN;
    }

    private static Tagged box(
            Boxer boxer, Object original, Object sent, int offset, Class<?> component, JavaType element) {
        Long slot = boxer.slots().assign(original);
        if (boxer.lends()) {
            boxer.slots().add(new Loan(slot, original, element, offset, null));
        }
        return Tags.of(Tags.ARRAY, slot, component.getTypeName(), boxElements(boxer, sent, element));
    }

    /** The elements' type, except in the {@code Object[]} that a collection lists its elements in. */
    private static Class<?> componentOf(JavaType declared, JavaType element, String actual) {
        boolean isListing = declared.raw() == Object[].class && element.equals(declared.component());
        return isListing && !actual.equals(element.raw().getTypeName()) ? Object.class : element.raw();
    }

    /** The array's own element type, unless that would show more of its elements than the declared one does. */
    private static JavaType shownElement(LocalTypes types, Object array, JavaType declared) {
        JavaType element = declared.component();
        Class<?> actual = array.getClass().getComponentType();
        if (actual.isAssignableFrom(element.raw())) {
            return element;
        }
        Class<?> leaf = actual;
        while (leaf.isArray()) {
            leaf = leaf.getComponentType();
        }
        boolean isOpenInterface = element.raw().isInterface() && !element.raw().isSealed();
        boolean shown = leaf.isPrimitive()
                || (isValue(types, leaf) && (Classes.isJdk(leaf) || !isOpenInterface))
                || (element.raw() == Object.class
                        && (leaf == Object.class
                                || types.options.trustsPeers()
                                || Gate.isAlwaysShown(leaf)
                                || types.known.contains(leaf)));
        return shown ? element.as(actual) : element;
    }

    /** Then an array such as a {@code Number[]} can keep its type, since that shows nothing of anything. */
    private static boolean holdsOnlyJdkValues(LocalTypes types, Object array) {
        Class<?> component = array.getClass().getComponentType();
        if (!(array instanceof Object[] items) || component == Object.class || !Classes.isJdk(component)) {
            return false;
        }
        for (Object item : items) {
            Kind kind = item == null ? Kind.SCALAR : types.kindOf(item.getClass());
            if (kind != Kind.SCALAR && kind != Kind.JDK_VALUE) {
                return false;
            }
        }
        return true;
    }

    private static JavaType elementType(Unboxer unboxer, String name, JavaType declared) {
        JavaType element = declared.component();
        if (element.raw().isPrimitive() || element.raw().getTypeName().equals(name)) {
            return element;
        }
        Class<?> sent = findType(unboxer, name, element);
        boolean fits = sent != null
                && sent != void.class
                && (!declared.raw().isArray() || element.raw().isAssignableFrom(sent))
                && (!unboxer.dynamic || sent.isPrimitive() || isValue(unboxer.marshaller.types, sent));
        return sent != null && fits ? element.as(sent) : element;
    }

    private static Object nest(Object flat, int offset, Class<?> type, long[] shape, int axis) {
        int length = (int) shape[axis];
        if (axis == shape.length - 1) {
            return copy(flat, offset, length);
        }
        long stride = 1;
        for (int inner = axis + 1; inner < shape.length; inner++) {
            stride *= shape[inner];
        }
        Object[] rows = (Object[]) Array.newInstance(type.getComponentType(), length);
        for (int row = 0; row < length; row++) {
            rows[row] = nest(flat, offset + (int) (row * stride), type.getComponentType(), shape, axis + 1);
        }
        return rows;
    }
}
