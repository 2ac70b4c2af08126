package dev.yonder.wire.util;

import java.util.Arrays;

/** Arithmetic on shapes. */
public final class Shapes {
    /** The most axes that an array may have. */
    public static final int MAX_RANK = 32;

    private Shapes() {}

    /**
     * Returns the number of elements in an array of this shape.
     *
     * @throws IllegalArgumentException as {@link #extent} does
     */
    public static long size(long... shape) {
        long extent = extent(shape);
        for (long axis : shape) {
            if (axis == 0) {
                return 0;
            }
        }
        return extent;
    }

    /**
     * Returns the product of the axes that are not zero: what walking the shape can cost, even if it is empty.
     *
     * @throws IllegalArgumentException if there are too many axes, one is negative, or no array can be so large
     */
    public static long extent(long... shape) {
        if (shape.length > MAX_RANK) {
            throw new IllegalArgumentException("a shape has " + shape.length + " axes; the limit is " + MAX_RANK);
        }
        long product = 1;
        for (long axis : shape) {
            if (axis < 0) {
                throw new IllegalArgumentException("shape " + Arrays.toString(shape) + " has a negative axis");
            }
            long factor = Math.max(axis, 1);
            // The headroom lets callers multiply by any item size.
            if (Math.multiplyHigh(product, factor) != 0 || (product * factor) >>> 58 != 0) {
                throw new IllegalArgumentException("shape " + Arrays.toString(shape) + " is too large for any array");
            }
            product *= factor;
        }
        return product;
    }

    /** Returns the row-major position of an index. */
    public static int offset(long[] shape, long[] index) {
        boolean inside = index.length == shape.length;
        long offset = 0;
        for (int axis = 0; inside && axis < shape.length; axis++) {
            inside = index[axis] >= 0 && index[axis] < shape[axis];
            offset = offset * shape[axis] + index[axis];
        }
        if (!inside) {
            throw new IndexOutOfBoundsException(
                    "index " + Arrays.toString(index) + " is outside shape " + Arrays.toString(shape));
        }
        return (int) offset;
    }
}
