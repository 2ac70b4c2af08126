package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays as documents spell bounds: one level of lists for each axis. */
final class NestedLists {
    private NestedLists() {}

    static Object of(NdArray array) {
        return level(array, array.shape(), new long[array.rank()], 0);
    }

    private static Object level(NdArray array, long[] shape, long[] index, int axis) {
        if (axis == shape.length) {
            return array.get(index);
        }
        List<Object> items = new ArrayList<>();
        for (index[axis] = 0; index[axis] < shape[axis]; index[axis]++) {
            items.add(level(array, shape, index, axis + 1));
        }
        return items;
    }

    /** Flattens level by level, so that nothing is allocated for a shape that the lists do not fill. */
    static NdArray toArray(@Nullable Object nested, DType dtype, String place) {
        long[] shape = {};
        List<?> level = Collections.singletonList(nested);
        while (!level.isEmpty() && level.get(0) instanceof List<?> first) {
            List<@Nullable Object> next = new ArrayList<>();
            for (Object item : level) {
                if (!(item instanceof List<?> list) || list.size() != first.size()) {
                    throw new IllegalArgumentException(place + " has lists of unequal length on axis " + shape.length);
                }
                next.addAll(list);
            }
            shape = Axes.concat(shape, first.size());
            level = next;
        }
        NdArray flat = NdArray.zeros(dtype, level.size());
        for (int i = 0; i < level.size(); i++) {
            flat.set(Checks.as(Number.class, place, level.get(i)), i);
        }
        return flat.reshape(shape);
    }
}
