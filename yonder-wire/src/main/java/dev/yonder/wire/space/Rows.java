package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins arrays along a new first axis, and takes them apart again. */
final class Rows {
    private Rows() {}

    /** The array that a value would be sent as, or null. */
    static @Nullable NdArray arrayOf(@Nullable Object value) {
        if (value == null || value instanceof NdArray) {
            return (NdArray) value;
        }
        Class<?> component = value.getClass().getComponentType();
        return component != null && component.isPrimitive() && component != byte.class
                ? NdArray.wrapArray(value)
                : null;
    }

    static NdArray requireArray(@Nullable Object value) {
        NdArray array = arrayOf(value);
        return array != null ? array : Checks.as(NdArray.class, "a value of this space", value);
    }

    /** Stacks arrays of exactly this shape. */
    static NdArray stack(List<?> values, DType dtype, long[] shape) {
        return stack(values, dtype, shape, null);
    }

    /** Stacks arrays, padding each up to the longest on every axis with what the filler gives for that index. */
    static NdArray stackPadded(List<?> values, DType dtype, Function<long[], Number> filler) {
        long[] shape = requireArray(values.get(0)).shape();
        for (Object value : values) {
            long[] own = requireArray(value).shape();
            for (int axis = 0; axis < Math.min(own.length, shape.length); axis++) {
                shape[axis] = Math.max(shape[axis], own[axis]);
            }
        }
        return stack(values, dtype, shape, filler);
    }

    private static NdArray stack(List<?> values, DType dtype, long[] shape, @Nullable Function<long[], Number> filler) {
        NdArray batch = NdArray.zeros(dtype, Axes.prepend(values.size(), shape));
        long offset = 0;
        for (Object value : values) {
            NdArray row = requireArray(value);
            boolean sameShape = Arrays.equals(row.shape(), shape);
            if (!sameShape && (filler == null || row.rank() != shape.length)) {
                throw new IllegalArgumentException(
                        "cannot stack shape " + Arrays.toString(row.shape()) + " as " + Arrays.toString(shape));
            }
            if (!sameShape || row.dtype() != dtype || row.order() != batch.order()) {
                row = resize(row, dtype, shape, filler);
            }
            batch.putBytes(offset, row.toByteBuffer(), (int) row.byteSize());
            offset += row.byteSize();
        }
        return batch;
    }

    static NdArray row(@Nullable Object value, int index) {
        NdArray batch = requireArray(value);
        long[] shape = batch.shape();
        Checks.require(shape.length > 0, "a batch needs at least one axis");
        long size = batch.size() / Math.max(shape[0], 1);
        long first = Objects.checkIndex(index, shape[0]) * size;
        return batch.copyOfRange(first, first + size).reshape(Arrays.copyOfRange(shape, 1, shape.length));
    }

    /** Cuts one axis down to at most this length. */
    static NdArray trim(NdArray array, int axis, long length) {
        long[] shape = array.shape();
        if (axis >= shape.length || shape[axis] <= length) {
            return array;
        }
        shape[axis] = length;
        return resize(array, array.dtype(), shape, null);
    }

    private static NdArray resize(NdArray array, DType dtype, long[] shape, @Nullable Function<long[], Number> filler) {
        NdArray resized = NdArray.zeros(dtype, shape);
        long[] own = array.shape();
        long[] index = new long[shape.length];
        for (long i = 0; i < resized.size(); i++, Axes.advance(index, shape)) {
            boolean inside = true;
            for (int axis = 0; axis < own.length; axis++) {
                inside &= index[axis] < own[axis];
            }
            resized.set(
                    inside ? array.get(index) : Objects.requireNonNull(filler).apply(index), index);
        }
        return resized;
    }
}
