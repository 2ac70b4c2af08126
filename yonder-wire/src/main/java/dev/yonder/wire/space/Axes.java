package dev.yonder.wire.space;

import dev.yonder.wire.value.Tuple;
import java.util.Arrays;

/** Shapes and indices. */
final class Axes {
    private Axes() {}

    static long[] concat(long[] first, long... second) {
        long[] joined = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, joined, first.length, second.length);
        return joined;
    }

    static long[] prepend(long axis, long[] shape) {
        return concat(new long[] {axis}, shape);
    }

    static long[] ones(int rank) {
        long[] ones = new long[rank];
        Arrays.fill(ones, 1);
        return ones;
    }

    static Tuple toTuple(long[] shape) {
        return Tuple.copyOf(Arrays.stream(shape).boxed().toList());
    }

    /** Steps an index to the next in row-major order. */
    static void advance(long[] index, long[] shape) {
        for (int axis = shape.length - 1; axis >= 0 && ++index[axis] == shape[axis]; axis--) {
            index[axis] = 0;
        }
    }

    /** The flat position that an index has in a shape broadcast over it: aligned at the right, with 1 for any. */
    static int broadcastOffset(long[] shape, long[] index) {
        long offset = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] != 1) {
                offset = offset * shape[axis] + index[index.length - shape.length + axis];
            }
        }
        return (int) offset;
    }
}
