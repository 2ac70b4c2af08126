package dev.yonder.objects.changes;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where an array has changed: runs of elements, and a mask of those in them that are as they were. A run of numbers
 * bridges short gaps, so that however the changes lie, telling of them takes little more than a bit for each element.
 */
public final class Changes {
    /** The start and the length of a run take as many bits as a gap of this length does in the mask. */
    private static final int LONGEST_GAP = 2 * Integer.SIZE;

    private static final int[] NO_RUNS = {};

    private final Object array;
    private final int longestGap;
    private int[] runs = NO_RUNS;
    private int count;
    private int total;
    private @Nullable BitSet unchanged;

    Changes(Object array) {
        this.array = array;
        this.longestGap = array instanceof Object[] ? 0 : LONGEST_GAP;
    }

    /** Compares the next stretch of the array, from {@code offset} on, with all of {@code before}. */
    void compare(Object before, int offset) {
        int length = Array.getLength(before);
        for (int start = ArrayComparison.nextChanged(before, 0, length, array, offset); start < length; ) {
            int end = ArrayComparison.nextUnchanged(before, start + 1, length, array, offset);
            add(offset + start, end - start);
            start = ArrayComparison.nextChanged(before, end, length, array, offset);
        }
    }

    /** Ends the comparison. If many numbers have changed, the whole array becomes one run, which needs no copy to be sent. */
    Changes finish() {
        int length = Array.getLength(array);
        if (longestGap == 0 || total == length || (total < length - length / 4 && !Pristine.isHuge(array, total))) {
            return this;
        }
        BitSet mask = new BitSet(length);
        mask.set(0, length);
        for (int i = 0, taken = 0, gap = nextGap(0); i < count; taken += runs[i + 1], i += 2) {
            mask.clear(runs[i], runs[i] + runs[i + 1]);
            for (; gap >= 0 && gap < taken + runs[i + 1]; gap = nextGap(gap + 1)) {
                mask.set(runs[i] + gap - taken);
            }
        }
        runs = new int[] {0, length};
        count = runs.length;
        total = length;
        unchanged = mask;
        return this;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** The start and the length of each run, in turn. */
    public int[] runs() {
        return Arrays.copyOf(runs, count);
    }

    /** What the runs hold, one after another. It may be the array itself. */
    public Object elements() {
        if (total == Array.getLength(array)) {
            return array;
        }
        Object elements = Array.newInstance(array.getClass().getComponentType(), total);
        for (int i = 0, filled = 0; i < count; filled += runs[i + 1], i += 2) {
            System.arraycopy(array, runs[i], elements, filled, runs[i + 1]);
        }
        return elements;
    }

    /** A bit for each of the {@link #elements} that has not changed; null if all have. */
    public byte @Nullable [] unchanged() {
        return unchanged == null ? null : unchanged.toByteArray();
    }

    private int nextGap(int from) {
        return unchanged == null ? -1 : unchanged.nextSetBit(from);
    }

    private void add(int start, int length) {
        int gap = isEmpty() ? Integer.MAX_VALUE : start - runs[count - 2] - runs[count - 1];
        if (gap > longestGap) {
            runs = count < runs.length ? runs : Arrays.copyOf(runs, 2 * count + 2);
            runs[count++] = start;
            runs[count++] = 0;
            gap = 0;
        } else if (gap > 0) {
            unchanged = unchanged != null ? unchanged : new BitSet();
            unchanged.set(total, total + gap);
        }
        runs[count - 1] += gap + length;
        total += gap + length;
    }
}
