package dev.yonder.objects.proxy;

import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.changes.ArrayCopy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array that was read from a proxy's field. It is a copy, but {@code ref.bytes[0] = 1} must change the original, so
 * each of the thread's next few calls first sends what has been written to it.
 */
final class FieldArray implements CallOrder.Copy {
    /** A statement may make some calls between reading the array and storing into it. */
    private static final int CALLS_WATCHED = 16;

    private final List<Part> parts = new ArrayList<>();
    private final Original original;
    private int callsLeft = CALLS_WATCHED;

    /** Takes the changes to the array, or to the one inside it that the indexes in {@code path} lead to. */
    interface Original {
        void patch(int[] path, BitSet changed, Object array);
    }

    private record Part(List<Integer> path, ArrayCopy copy) {}

    FieldArray(Object array, Original original) {
        this.original = original;
        watch(array, List.of());
    }

    @Override
    public boolean sendChanges() {
        callsLeft--;
        for (Part part : parts) {
            BitSet changed = part.copy.takeChanges();
            if (!changed.isEmpty()) {
                original.patch(part.path.stream().mapToInt(i -> i).toArray(), changed, part.copy.array);
                callsLeft = CALLS_WATCHED;
            }
        }
        return callsLeft > 0;
    }

    private void watch(Object array, List<Integer> path) {
        parts.add(new Part(path, new ArrayCopy(array)));
        if (array.getClass().getComponentType().isArray()) {
            @Nullable Object[] rows = (Object[]) array;
            for (int i = 0; i < rows.length; i++) {
                Object row = rows[i];
                if (row != null) {
                    List<Integer> longer = new ArrayList<>(path);
                    longer.add(i);
                    watch(row, longer);
                }
            }
        }
    }
}
