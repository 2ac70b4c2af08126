package dev.yonder.cli.format;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one array with a shape out of nested arrays or lists. */
public final class NdArrays {
    private static final Map<Class<?>, DType> DTYPES = Map.of(
            Boolean.class, DType.BOOL,
            Byte.class, DType.INT8,
            Short.class, DType.INT16,
            Integer.class, DType.INT32,
            Long.class, DType.INT64,
            Float.class, DType.FLOAT32,
            Double.class, DType.FLOAT64);

    private NdArrays() {}

    /**
     * Returns {@code value} as one array.
     *
     * @throws IllegalArgumentException if it is ragged, or holds anything but numbers or booleans
     */
    public static NdArray ofNested(@Nullable Object value) {
        if (value instanceof NdArray array) {
            return array;
        } else if (isPrimitiveArray(value)) {
            return NdArray.wrapArray(Objects.requireNonNull(value));
        }
        List<?> items = items(value);
        if (items == null) {
            DType dtype = value == null ? null : DTYPES.get(value.getClass());
            if (value == null || dtype == null) {
                throw new IllegalArgumentException("an array holds only numbers or booleans, and no "
                        + (value == null ? "null" : value.getClass().getSimpleName()));
            }
            return NdArray.scalar(dtype, value);
        }
        return stack(items.stream().map(NdArrays::ofNested).toList());
    }

    /** The elements of a collection or an array; null for anything else. */
    public static @Nullable List<?> items(@Nullable Object value) {
        if (value instanceof Collection<?> collection) {
            return new ArrayList<>(collection);
        }
        return value != null && value.getClass().isArray()
                ? IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> Array.get(value, i))
                        .toList()
                : null;
    }

    public static boolean isPrimitiveArray(@Nullable Object value) {
        return value != null && value.getClass().isArray() && !(value instanceof Object[]);
    }

    private static NdArray stack(List<NdArray> rows) {
        if (rows.isEmpty()) {
            return NdArray.zeros(DType.FLOAT64, 0);
        }
        long[] rowShape = rows.get(0).shape();
        DType dtype = rows.get(0).dtype();
        for (NdArray row : rows) {
            if (!Arrays.equals(row.shape(), rowShape)) {
                throw new IllegalArgumentException("the rows of an array must have one shape, but there are "
                        + Arrays.toString(rowShape) + " and " + Arrays.toString(row.shape()));
            }
            if (row.dtype() != dtype) {
                dtype = dtype.isFloat() || row.dtype().isFloat() ? DType.FLOAT64 : DType.INT64;
            }
        }
        long rowSize = rows.get(0).size();
        NdArray flat = NdArray.zeros(dtype, rows.size() * rowSize);
        long next = 0;
        for (NdArray row : rows) {
            NdArray elements = row.reshape(rowSize);
            for (long i = 0; i < rowSize; i++) {
                flat.set(elements.get(i), next++);
            }
        }
        long[] shape = new long[rowShape.length + 1];
        shape[0] = rows.size();
        System.arraycopy(rowShape, 0, shape, 1, rowShape.length);
        return flat.reshape(shape);
    }
}
