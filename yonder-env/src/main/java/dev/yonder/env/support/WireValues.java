package dev.yonder.env.support;

import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Wire;
import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TupleSpace;
import dev.yonder.wire.space.UnionSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns what an env returns into the values that the wire format has. */
public final class WireValues {
    private static final int MAX_DEPTH = 64;

    private WireValues() {}

    /**
     * Returns a copy that shares no array with {@code value}. A record becomes a map, an enum its name, and a nested
     * array one array if its rows are equally long. An object of any other class stays, for the encoder to judge.
     */
    public static @Nullable Object copy(@Nullable Object value) {
        return copy(value, 0);
    }

    /** Returns a value of {@code space} in exactly the form that the space describes, sharing no array with it. */
    public static @Nullable Object copy(Space space, @Nullable Object value) {
        if (space instanceof DictSpace dict) {
            Map<?, ?> given = entries(dict, value);
            Map<String, @Nullable Object> copied = new LinkedHashMap<>();
            dict.spaces().forEach((key, part) -> copied.put(key, copy(part, given.get(key))));
            return copied;
        } else if (space instanceof TupleSpace tuple) {
            List<?> given = items(value, tuple.spaces().size());
            return Tuple.copyOf(IntStream.range(0, given.size())
                    .mapToObj(i -> copy(tuple.spaces().get(i), given.get(i)))
                    .toList());
        } else if (space instanceof UnionSpace union) {
            List<?> given = items(value, 2);
            int choice = (int) PeerValues.number(given.get(0));
            return Tuple.of(choice, copy(union.spaces().get(choice), given.get(1)));
        } else if (space instanceof BoxSpace box) {
            return array(value, box.dtype(), box.shape()).copy();
        }
        return space instanceof BinarySpace bits
                ? array(value, DType.BOOL, bits.shape()).copy()
                : copy(value);
    }

    /**
     * Gives the form of their space to those parts of an observation that the wire has no form for: records, enums and Java
     * arrays of several axes. The other parts stay as they are.
     */
    public static @Nullable Object sendable(@Nullable Space space, @Nullable Object value) {
        if (space == null || value instanceof NdArray) {
            return value;
        }
        return PeerValues.mapLeaves(space, value, (own, leaf) -> {
            boolean hasNoForm = leaf instanceof Enum
                    || leaf instanceof Object[]
                    || (leaf instanceof Record record && !isOfTheWire(record));
            return hasNoForm ? PeerValues.declared(copy(own, leaf)) : leaf;
        });
    }

    /** Returns a value of {@code space} in a form that the space can stack. An {@code NdArray} is one already. */
    public static @Nullable Object stackable(Space space, @Nullable Object value) {
        return value instanceof NdArray ? value : copy(space, value);
    }

    /** Returns the parts of a value of {@code space}, which is a map or a record. */
    public static Map<?, ?> entries(DictSpace space, @Nullable Object value) {
        Object map = value instanceof Record record ? components(record) : value;
        if (map instanceof Map<?, ?> entries && space.spaces().keySet().equals(entries.keySet())) {
            return entries;
        }
        throw new IllegalArgumentException("expected a map or a record with the keys "
                + space.spaces().keySet() + ", but found "
                + PeerText.printable(map instanceof Map<?, ?> other ? other.keySet() : value));
    }

    /** Returns the parts of a tuple, a list or a record. */
    public static List<?> items(@Nullable Object value, int count) {
        Object list = value instanceof Record record
                ? new ArrayList<>(components(record).values())
                : PeerValues.untupled(value);
        if (list instanceof List<?> items && items.size() == count) {
            return items;
        }
        throw new IllegalArgumentException("expected a tuple of " + count + ", but found " + PeerText.printable(value));
    }

    /**
     * Returns {@code value} as a little-endian array of this dtype and shape, which may share its memory. A flat Java
     * array fills any shape of its size, and an enum counts as its ordinal.
     */
    @SuppressWarnings("EnumOrdinal") // A discrete space has nothing but that order.
    public static NdArray array(@Nullable Object value, DType dtype, long[] shape) {
        NdArray given = value instanceof NdArray own ? own : value == null ? null : dense(value);
        if (given == null) {
            return PeerValues.toArray(value instanceof Enum<?> constant ? constant.ordinal() : value, dtype, shape);
        }
        boolean isJavaArray = !(value instanceof NdArray);
        if (isJavaArray && given.dtype() == DType.INT8 && dtype == DType.UINT8) {
            given = NdArray.wrap(dtype, given.toByteArray(), given.shape());
        }
        if (!Arrays.equals(given.shape(), shape)
                && !(isJavaArray && given.rank() == 1 && given.size() == size(shape))) {
            throw new IllegalArgumentException(
                    "expected the shape " + Arrays.toString(shape) + ", but found " + Arrays.toString(given.shape()));
        }
        return cast(given, dtype).reshape(shape);
    }

    /** Returns the number of elements in an array of this shape. */
    public static long size(long[] shape) {
        long size = 1;
        for (long length : shape) {
            size = Math.multiplyExact(size, length);
        }
        return size;
    }

    /** Floats are rounded to a smaller float type. Any other loss is an error. */
    static NdArray cast(NdArray array, DType dtype) {
        if (array.dtype() == dtype && array.order() == ByteOrder.LITTLE_ENDIAN) {
            return array;
        }
        NdArray flat = array.reshape(array.size());
        NdArray converted = NdArray.zeros(dtype, flat.size());
        // The first two are what Java code usually has for observations and images, and so are worth loops of their
        // own.
        if (dtype == DType.FLOAT32) {
            double[] from = flat.toDoubleArray();
            float[] to = converted.toFloatArray();
            for (int i = 0; i < from.length; i++) {
                to[i] = (float) from[i];
            }
        } else if (dtype == DType.UINT8 && flat.dtype() == DType.INT32) {
            int[] from = flat.toIntArray();
            byte[] to = converted.toByteArray();
            for (int i = 0; i < from.length; i++) {
                if (from[i] >>> Byte.SIZE != 0) {
                    throw new IllegalArgumentException(from[i] + " does not fit uint8");
                }
                to[i] = (byte) from[i];
            }
        } else {
            for (long i = 0; i < flat.size(); i++) {
                converted.set(flat.get(i), i);
            }
        }
        return converted.reshape(array.shape());
    }

    private static @Nullable Object copy(@Nullable Object value, int depth) {
        if (value == null || value instanceof Number || value instanceof String || value instanceof Boolean) {
            return value;
        } else if (depth == MAX_DEPTH) {
            throw new IllegalArgumentException("a value is nested deeper than " + MAX_DEPTH + ", or contains itself");
        } else if (value instanceof NdArray array) {
            return array.copy();
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        } else if (value instanceof Optional<?> optional) {
            return copy(optional.orElse(null), depth + 1);
        } else if (value instanceof GraphInstance graph) {
            return new GraphInstance(
                    graph.nodeCount().copy(),
                    (NdArray) copy(graph.edgeCount()),
                    (NdArray) copy(graph.nodeFeatures()),
                    (NdArray) copy(graph.edgeFeatures()),
                    (NdArray) copy(graph.edges()));
        }
        return copyContainer(value, depth + 1);
    }

    private static Object copyContainer(Object value, int depth) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copied = new LinkedHashMap<>();
            map.forEach((key, item) -> copied.put(copy(key, depth), copy(item, depth)));
            if (copied.size() < map.size()) {
                throw new IllegalArgumentException("two of these keys have one name: " + map.keySet());
            }
            return copied;
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(item -> copy(item, depth)).toList();
        } else if (value instanceof Tuple tuple) {
            return Tuple.copyOf((List<?>) copyContainer(tuple.toList(), depth));
        } else if (value instanceof Record record && !isOfTheWire(record)) {
            return copyContainer(components(record), depth);
        }
        NdArray array = dense(value);
        if (array != null) {
            return array.rank() == 1 ? array.copy() : array;
        }
        return value instanceof Object[] items ? copyContainer(Arrays.asList(items), depth) : value;
    }

    private static boolean isOfTheWire(Record record) {
        return record.getClass().getName().startsWith(Wire.class.getPackageName() + ".");
    }

    private static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (Method accessor : Reflection.accessors(record.getClass())) {
            components.put(accessor.getName(), Reflection.invoke(accessor, record));
        }
        return components;
    }

    /** Wraps a flat primitive array, and copies a nested one. It returns null for anything else, or for ragged rows. */
    static @Nullable NdArray dense(Object value) {
        Class<?> element = value.getClass();
        int rank = 0;
        for (; element.isArray(); element = element.getComponentType()) {
            rank++;
        }
        if (rank < 2 || !element.isPrimitive()) {
            return element.isPrimitive() ? NdArray.wrapArray(value) : null;
        }
        long[] shape = new long[rank];
        Object first = value;
        for (int axis = 0; axis < rank && first != null; axis++) {
            shape[axis] = Array.getLength(first);
            first = first instanceof Object[] rows && rows.length > 0 ? rows[0] : null;
        }
        Object flat = Array.newInstance(element, Math.toIntExact(size(shape)));
        return flatten(value, shape, 0, flat, 0) ? NdArray.wrapArray(flat).reshape(shape) : null;
    }

    /** {@code part} counts the parts that start at this axis, in row-major order. */
    private static boolean flatten(@Nullable Object array, long[] shape, int axis, Object flat, int part) {
        int length = (int) shape[axis];
        if (array == null || Array.getLength(array) != length) {
            return false;
        } else if (array instanceof Object[] rows) {
            return IntStream.range(0, length).allMatch(i -> flatten(rows[i], shape, axis + 1, flat, part * length + i));
        }
        System.arraycopy(array, 0, flat, part * length, length);
        return true;
    }
}
