package dev.yonder.env.support;

import dev.yonder.link.DeferredBackend;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TupleSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a peer sent, which in Python may be a plain number, a list or an array for the same thing. */
public final class PeerValues {
    private PeerValues() {}

    public static double number(@Nullable Object value) {
        if (value instanceof NdArray array && array.size() == 1) {
            return number(array.reshape().get());
        }
        return value instanceof Boolean flag
                ? (flag ? 1 : 0)
                : Expect.as(Number.class, value).doubleValue();
    }

    /** Unwraps one of NumPy's scalars, which arrive as arrays with no axes. */
    public static @Nullable Object scalar(@Nullable Object value) {
        return value instanceof NdArray array && array.rank() == 0 ? array.get() : value;
    }

    /** Turns a tuple into a list, since Python's callers use the two alike. */
    public static @Nullable Object untupled(@Nullable Object value) {
        return value instanceof Tuple tuple ? tuple.toList() : value;
    }

    public static boolean flag(@Nullable Object value) {
        return number(value) != 0;
    }

    /** A batched world may give a time for each row, which is one time only if they agree. */
    public static double seconds(@Nullable Object value) {
        if (value instanceof NdArray array && array.size() > 1) {
            double[] times = array.toDoubleArray();
            if (Arrays.stream(times).distinct().count() > 1) {
                throw new IllegalArgumentException("the rows of a batch must share one time, but have " + array);
            }
            return times[0];
        }
        return value == null ? Double.NaN : number(value);
    }

    public static <T> @Nullable T optional(Class<T> type, @Nullable Object value) {
        return value == null ? null : Expect.as(type, value);
    }

    /** Casts without a check. The user's code declares the type, and the compiler puts the check there. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public static <T> T declared(@Nullable Object value) {
        return (T) value;
    }

    /** Turns the arrays in a value into the type of the endpoint's backend. */
    public static @Nullable Object deliver(@Nullable Object value, Dialect dialect) {
        if (!(dialect.backend() instanceof DeferredBackend)) {
            return value;
        } else if (value instanceof NdArray array) {
            return DeferredBackend.deliver(array, dialect);
        } else if (value instanceof Tuple tuple) {
            return Tuple.copyOf(Expect.list(deliver(tuple.toList(), dialect)));
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> deliver(item, dialect)).toList();
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> delivered = new LinkedHashMap<>();
            map.forEach((key, item) -> delivered.put(key, deliver(item, dialect)));
            return delivered;
        }
        return value;
    }

    /** Turns plain numbers and lists into arrays wherever the space has arrays. */
    public static @Nullable Object fit(@Nullable Space space, @Nullable Object value) {
        return value instanceof NdArray ? value : mapLeaves(space, value, PeerValues::fitLeaf);
    }

    /** Maps the parts of a value that lie below dicts and tuples, each with its own space. */
    public static @Nullable Object mapLeaves(
            @Nullable Space space, @Nullable Object value, BiFunction<Space, Object, Object> mapping) {
        if (space instanceof DictSpace dict && value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> mapped = new LinkedHashMap<>();
            map.forEach((key, item) -> mapped.put(
                    key, key instanceof String name ? mapLeaves(dict.spaces().get(name), item, mapping) : item));
            return mapped;
        }
        if (space instanceof TupleSpace parts
                && untupled(value) instanceof List<?> items
                && items.size() == parts.spaces().size()) {
            return Tuple.copyOf(IntStream.range(0, items.size())
                    .mapToObj(i -> mapLeaves(parts.spaces().get(i), items.get(i), mapping))
                    .toList());
        }
        return space == null || value == null ? value : mapping.apply(space, value);
    }

    public static NdArray toArray(@Nullable Object value, DType dtype, long... shape) {
        NdArray array = NdArray.zeros(dtype, shape);
        fill(array.reshape(array.size()), 0, value, shape, 0);
        return array;
    }

    private static Object fitLeaf(Space space, Object value) {
        if (!(value instanceof Number || value instanceof Boolean || value instanceof List || value instanceof Tuple)) {
            return value;
        }
        if (space instanceof BoxSpace box) {
            return toArray(value, box.dtype(), box.shape());
        }
        return space instanceof BinarySpace bits ? toArray(value, DType.BOOL, bits.shape()) : value;
    }

    /** Writes the part of an array that starts at this axis; {@code part} counts such parts in row-major order. */
    private static void fill(NdArray flat, long part, @Nullable Object value, long[] shape, int axis) {
        Object plain = untupled(value);
        if (axis == shape.length && (plain instanceof Number || plain instanceof Boolean)) {
            flat.set(plain, part);
        } else if (plain instanceof NdArray array
                && Arrays.equals(array.shape(), Arrays.copyOfRange(shape, axis, shape.length))) {
            NdArray elements = array.reshape(array.size());
            for (long i = 0; i < elements.size(); i++) {
                flat.set(elements.get(i), part * elements.size() + i);
            }
        } else if (axis < shape.length && plain instanceof List<?> items && items.size() == shape[axis]) {
            for (int i = 0; i < items.size(); i++) {
                fill(flat, part * items.size() + i, items.get(i), shape, axis + 1);
            }
        } else {
            throw new IllegalArgumentException("expected numbers in the shape " + Arrays.toString(shape)
                    + ", but found " + PeerText.printable(value) + " at depth " + axis);
        }
    }
}
