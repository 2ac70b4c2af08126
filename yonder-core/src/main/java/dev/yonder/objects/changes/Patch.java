package dev.yonder.objects.changes;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * What turns one flat array into another, which may be longer or shorter.
 *
 * @param length that of the new array
 * @param runs the stretches that differ, in order
 */
public record Patch(int length, List<Run> runs) {
    /** The array {@code elements} goes at {@code start}. */
    public record Run(int start, Object elements) {}

    /** Returns the patch that makes {@code array} from an empty one. */
    public static Patch whole(Object array) {
        return new Patch(Array.getLength(array), List.of(new Run(0, array)));
    }

    /** Whether two arrays of one type have the same numbers, or the very same objects. */
    public static boolean areSame(Object one, Object other) {
        int length = Array.getLength(one);
        return length == Array.getLength(other) && ArrayComparison.nextChanged(one, 0, length, other, 0) == length;
    }

    /** Numbers go in one run, from the first that differs. An object that is still there is never sent again. */
    public static Patch between(Object before, Object after) {
        int length = Array.getLength(after);
        int common = Math.min(length, Array.getLength(before));
        List<Run> runs = new ArrayList<>();
        for (int start = ArrayComparison.nextChanged(before, 0, common, after, 0); start < length; ) {
            int end = after instanceof Object[] && start < common
                    ? ArrayComparison.nextUnchanged(before, start, common, after, 0)
                    : length;
            runs.add(new Run(start, copy(after, start, end - start, end - start)));
            start = end < common ? ArrayComparison.nextChanged(before, end, common, after, 0) : end;
        }
        return new Patch(length, runs);
    }

    /** Returns a new array. A patch from a peer can make it longer only by the elements that it brings. */
    public Object applyTo(Object before) {
        long brought =
                runs.stream().mapToLong(run -> Array.getLength(run.elements)).sum();
        if (length > Array.getLength(before) + brought) {
            throw new IllegalArgumentException("a patch of " + brought + " elements cannot give " + length);
        }
        Object after = copy(before, 0, Math.min(length, Array.getLength(before)), length);
        runs.forEach(run -> System.arraycopy(run.elements, 0, after, run.start, Array.getLength(run.elements)));
        return after;
    }

    private static Object copy(Object array, int from, int count, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, from, copy, 0, count);
        return copy;
    }
}
