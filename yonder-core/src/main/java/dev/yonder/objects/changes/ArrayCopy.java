package dev.yonder.objects.changes;

import java.lang.reflect.Array;
import java.util.BitSet;

/** Tells which elements of an array have changed since it last did. */
public final class ArrayCopy {
    public final Object array;
    private final Object before;

    public ArrayCopy(Object array) {
        this.array = array;
        int length = Array.getLength(array);
        this.before = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, before, 0, length);
    }

    public BitSet takeChanges() {
        BitSet changed = new BitSet(0);
        int length = Array.getLength(array);
        for (int start = ArrayComparison.nextChanged(before, 0, length, array, 0); start < length; ) {
            int end = ArrayComparison.nextUnchanged(before, start + 1, length, array, 0);
            changed.set(start, end);
            System.arraycopy(array, start, before, start, end - start);
            start = ArrayComparison.nextChanged(before, end, length, array, 0);
        }
        return changed;
    }
}
