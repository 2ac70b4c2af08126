package dev.yonder.wire.space;

import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.NdArray;
import org.jspecify.annotations.Nullable;

/** Argument checks that the spaces share. */
final class Checks {
    private Checks() {}

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    static void requireRange(String name, long floor, long min, @Nullable Long max) {
        if (min < floor || (max != null && max < min)) {
            throw new IllegalArgumentException("min_" + name + " (" + min + ") must be at least " + floor
                    + " and at most max_" + name + " (" + max + ")");
        }
    }

    static <T> T as(Class<T> type, String place, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            String actual = value == null ? "null" : "a " + value.getClass().getSimpleName();
            throw new IllegalArgumentException(place + " must be a " + type.getSimpleName() + ", not " + actual);
        }
        return type.cast(value);
    }

    /** A copy of a shape that an array could have. */
    static long[] shape(long[] shape) {
        long[] copy = shape.clone();
        Shapes.extent(copy);
        return copy;
    }

    static boolean isInteger(@Nullable Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    /** The element of a 0-d array, as which NumPy's scalars arrive; any other value as it is. */
    static @Nullable Object unwrapScalar(@Nullable Object value) {
        return value instanceof NdArray array && array.rank() == 0 ? array.get() : value;
    }
}
