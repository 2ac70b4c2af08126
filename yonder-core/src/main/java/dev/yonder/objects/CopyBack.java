package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.link.Expect;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries what a callee changed in its array and buffer arguments back to the caller's. Only changed elements are
 * written, since the caller may have other threads at work on the rest.
 */
final class CopyBack {
    /** A {@code Date} or the like that is an argument, with its data as it arrived. Changes to it cannot go back. */
    record Watched(Object value, ValueForm form, Object data) {
        void requireUnchanged() {
            if (!form.write(value).equals(data)) {
                throw new RefusedException("it changed an argument that is a copy, a " + form.kind()
                        + "; have it return the new value instead");
            }
        }
    }

    private CopyBack() {}

    /** The callee: returns {@code [slot, runs, elements, buffer state]} for each changed loan, or null for none. */
    static @Nullable List<Object> changes(Boxer boxer) {
        boxer.slots.watched().forEach(Watched::requireUnchanged);
        List<Object> changes = null;
        for (Loan loan : boxer.slots.loans()) {
            List<?> change =
                    loan.object() instanceof NdArray array ? DenseArrays.change(loan, array) : change(boxer, loan);
            if (change != null) {
                changes = changes != null ? changes : new ArrayList<>();
                changes.add(change);
            }
        }
        return changes;
    }

    /** The caller: applies the callee's changes to the originals. */
    static void apply(Unboxer unboxer, @Nullable Object changes) {
        if (changes == null) {
            return;
        }
        Map<Long, Loan> loans = new HashMap<>();
        unboxer.slots.loans().forEach(loan -> loans.put(loan.slot(), loan));
        for (Object entry : Expect.list(changes)) {
            List<?> change = Expect.list(entry, 4);
            Loan loan = loans.get(Expect.integer(change.get(0)));
            if (loan == null) {
                throw new WireException("a change to an array that was not sent");
            }
            int[] runs = (int[]) JavaArrays.primitives(change.get(1), int.class);
            Class<?> component = loan.element().raw();
            Object elements = component.isPrimitive()
                    ? JavaArrays.primitives(change.get(2), component)
                    : Expect.as(
                            Object[].class, unboxer.unbox(change.get(2), JavaType.of(Object[].class, loan.element())));
            scatter(elements, runs, loan);
            if (loan.object() instanceof Buffer buffer) {
                Buffers.restoreState(buffer, Expect.list(change.get(3), 3), loan.offset());
            }
        }
    }

    private static @Nullable List<?> change(Boxer boxer, Loan loan) {
        Object now = DenseArrays.isNested(loan) ? DenseArrays.elements(loan) : loan.object();
        Object state = null;
        if (now instanceof Buffer buffer) {
            now = Buffers.array(buffer);
            state = Buffers.state(buffer);
        }
        int[] runs = changedRuns(Objects.requireNonNull(loan.pristine()), now);
        return runs.length == 0 && state == null
                ? null
                : Arrays.asList(
                        loan.slot(), runs, JavaArrays.boxElements(boxer, gather(now, runs), loan.element()), state);
    }

    private static void scatter(Object elements, int[] runs, Loan loan) {
        List<Object> rows = DenseArrays.isNested(loan) ? DenseArrays.rows(loan.object()) : null;
        int taken = 0;
        for (int i = 0; i + 1 < runs.length; i += 2) {
            int start = Math.addExact(loan.offset(), Objects.checkIndex(runs[i], Integer.MAX_VALUE));
            if (loan.object() instanceof Buffer buffer) {
                Buffers.put(buffer, start, elements, taken, runs[i + 1]);
            } else if (rows != null) {
                DenseArrays.put(rows, start, elements, taken, runs[i + 1]);
            } else {
                System.arraycopy(elements, taken, loan.object(), start, runs[i + 1]);
            }
            taken += runs[i + 1];
        }
    }

    /** Returns the start and the length of each run of changed elements. */
    private static int[] changedRuns(Object before, Object after) {
        int length = Array.getLength(after);
        int[] runs = new int[2];
        int count = 0;
        for (int start = nextChange(before, after, 0, length); start < length; ) {
            int end = start + 1;
            while (end < length && differs(before, after, end)) {
                end++;
            }
            if (count == runs.length) {
                runs = Arrays.copyOf(runs, 2 * count);
            }
            runs[count++] = start;
            runs[count++] = end - start;
            start = nextChange(before, after, end, length);
        }
        return Arrays.copyOf(runs, count);
    }

    private static Object gather(Object array, int[] runs) {
        int total = 0;
        for (int i = 1; i < runs.length; i += 2) {
            total += runs[i];
        }
        if (total == Array.getLength(array)) {
            return array;
        }
        Object elements = Array.newInstance(array.getClass().getComponentType(), total);
        for (int i = 0, filled = 0; i < runs.length; filled += runs[i + 1], i += 2) {
            System.arraycopy(array, runs[i], elements, filled, runs[i + 1]);
        }
        return elements;
    }

    /** Most arguments come back unchanged, so the common types are compared at the speed of a copy. */
    private static int nextChange(Object before, Object after, int from, int end) {
        int offset;
        if (after instanceof byte[] array) {
            offset = Arrays.mismatch((byte[]) before, from, end, array, from, end);
        } else if (after instanceof int[] array) {
            offset = Arrays.mismatch((int[]) before, from, end, array, from, end);
        } else if (after instanceof long[] array) {
            offset = Arrays.mismatch((long[]) before, from, end, array, from, end);
        } else if (after instanceof float[] array) {
            offset = Arrays.mismatch((float[]) before, from, end, array, from, end);
        } else if (after instanceof double[] array) {
            offset = Arrays.mismatch((double[]) before, from, end, array, from, end);
        } else {
            offset = 0;
            while (from + offset < end && !differs(before, after, from + offset)) {
                offset++;
            }
        }
        return offset < 0 ? end : from + offset;
    }

    private static boolean differs(Object before, Object after, int index) {
        if (after instanceof byte[] array) {
            return array[index] != ((byte[]) before)[index];
        } else if (after instanceof float[] array) {
            return Float.compare(array[index], ((float[]) before)[index]) != 0;
        } else if (after instanceof double[] array) {
            return Double.compare(array[index], ((double[]) before)[index]) != 0;
        } else if (after instanceof int[] array) {
            return array[index] != ((int[]) before)[index];
        } else if (after instanceof long[] array) {
            return array[index] != ((long[]) before)[index];
        } else if (after instanceof char[] array) {
            return array[index] != ((char[]) before)[index];
        } else if (after instanceof short[] array) {
            return array[index] != ((short[]) before)[index];
        } else if (after instanceof boolean[] array) {
            return array[index] != ((boolean[]) before)[index];
        }
        return ((Object[]) after)[index] != ((Object[]) before)[index];
    }
}
