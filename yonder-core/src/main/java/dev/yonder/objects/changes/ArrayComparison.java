package dev.yonder.objects.changes;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Compares {@code before[i]} with {@code after[offset + i]} in two arrays of one type, for {@code i} from {@code from}
 * up to {@code end}. Each search returns the {@code i} that it finds, or {@code end}. Objects are compared by identity.
 */
final class ArrayComparison {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = LOW_BITS << 7;
    private static final Comparator<@Nullable Object> BY_IDENTITY = (a, b) -> a == b ? 0 : 1;

    private ArrayComparison() {}

    /** Most arguments come back unchanged, and numbers are then compared at the speed of a copy. */
    static int nextChanged(Object before, int from, int end, Object after, int offset) {
        int first = offset + from;
        int last = offset + end;
        int found;
        if (before instanceof byte[] old) found = Arrays.mismatch(old, from, end, (byte[]) after, first, last);
        else if (before instanceof int[] old) found = Arrays.mismatch(old, from, end, (int[]) after, first, last);
        else if (before instanceof long[] old) found = Arrays.mismatch(old, from, end, (long[]) after, first, last);
        else if (before instanceof float[] old) found = Arrays.mismatch(old, from, end, (float[]) after, first, last);
        else if (before instanceof double[] old) found = Arrays.mismatch(old, from, end, (double[]) after, first, last);
        else if (before instanceof char[] old) found = Arrays.mismatch(old, from, end, (char[]) after, first, last);
        else if (before instanceof short[] old) found = Arrays.mismatch(old, from, end, (short[]) after, first, last);
        else if (before instanceof boolean[] old)
            found = Arrays.mismatch(old, from, end, (boolean[]) after, first, last);
        else found = Arrays.mismatch((Object[]) before, from, end, (Object[]) after, first, last, BY_IDENTITY);
        return found < 0 ? end : from + found;
    }

    static int nextUnchanged(Object before, int from, int end, Object after, int offset) {
        int i = before instanceof byte[] old ? skipChangedWords(old, from, end, (byte[]) after, offset) : from;
        if (before instanceof byte[] old && after instanceof byte[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof int[] old && after instanceof int[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof long[] old && after instanceof long[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof float[] old && after instanceof float[] now) {
            while (i < end && Float.compare(old[i], now[offset + i]) != 0) i++;
        } else if (before instanceof double[] old && after instanceof double[] now) {
            while (i < end && Double.compare(old[i], now[offset + i]) != 0) i++;
        } else if (before instanceof char[] old && after instanceof char[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof short[] old && after instanceof short[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof boolean[] old && after instanceof boolean[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        } else if (before instanceof Object[] old && after instanceof Object[] now) {
            while (i < end && old[i] != now[offset + i]) i++;
        }
        return i;
    }

    /** Steps over eight bytes at a time, for as long as none of them is the same. */
    private static int skipChangedWords(byte[] before, int from, int end, byte[] after, int offset) {
        ByteBuffer old = ByteBuffer.wrap(before);
        ByteBuffer now = ByteBuffer.wrap(after);
        int i = from;
        for (; i <= end - Long.BYTES; i += Long.BYTES) {
            long difference = old.getLong(i) ^ now.getLong(offset + i);
            if (((difference - LOW_BITS) & ~difference & HIGH_BITS) != 0) {
                break;
            }
        }
        return i;
    }
}
