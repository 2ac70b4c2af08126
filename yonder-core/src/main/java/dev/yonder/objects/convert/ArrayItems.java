package dev.yonder.objects.convert;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a loop over a NumPy array would meet. */
public final class ArrayItems {
    private static final Set<Class<?>> INTEGERS = Set.of(Long.class, Integer.class, Short.class, Byte.class);

    private ArrayItems() {}

    /** Python's bytes count from 0 to 255. */
    public static NdArray ofBytes(byte[] bytes) {
        return NdArray.wrap(DType.UINT8, bytes, bytes.length);
    }

    /** Whether it is one of NumPy's scalars that Java has no box for, and that so crosses as an array without axes. */
    public static boolean isBoxless(NdArray array) {
        return array.rank() == 0 && (array.dtype().isUnsigned() || array.dtype() == DType.FLOAT16);
    }

    /** The primitive, or array of them, in which each element is the same number; {@code NdArray} if there is none. */
    public static Class<?> typeThatHolds(NdArray array) {
        Class<?> type = switch (array.dtype()) {
            case BOOL -> boolean.class;
            case INT8 -> byte.class;
            case INT16, UINT8 -> short.class;
            case INT32, UINT16 -> int.class;
            case INT64, UINT32, UINT64 -> long.class;
            case FLOAT16, FLOAT32 -> float.class;
            case FLOAT64 -> double.class;
            default -> NdArray.class;
        };
        for (int axis = 0; axis < array.rank() && type != NdArray.class; axis++) {
            type = type.arrayType();
        }
        return type;
    }

    /**
     * An item of a column, for the box that is {@code wanted}. pandas and Arrow make floats of a column of integers in
     * which one is missing, and NaN of that one.
     */
    public static @Nullable Object inColumn(NdArray column, int index, Class<?> wanted) {
        Object item = at(column, index);
        if (!(item instanceof Double number) || !INTEGERS.contains(wanted)) {
            return item;
        } else if (number.isNaN()) {
            return null;
        }
        return number == number.longValue() && Math.abs(number) <= 0x1p53 ? (Object) number.longValue() : item;
    }

    /** An element in the box that its dtype has as an argument, or along the first of several axes a copy of a row. */
    public static Object at(NdArray array, int index) {
        if (array.rank() == 0) {
            return at(array.reshape(1), index);
        } else if (array.rank() > 1) {
            long[] shape = array.shape();
            long stride = array.size() / shape[0];
            return array.copyOfRange(index * stride, (index + 1) * stride)
                    .reshape(Arrays.copyOfRange(shape, 1, shape.length));
        }
        return switch (array.dtype()) {
            case INT8 -> (Object) (byte) array.getLong(index);
            case INT16 -> (Object) (short) array.getLong(index);
            case INT32, UINT8, UINT16 -> (Object) (int) array.getLong(index);
            case FLOAT32 -> (Object) (float) array.getDouble(index);
            default -> array.get(index);
        };
    }
}
