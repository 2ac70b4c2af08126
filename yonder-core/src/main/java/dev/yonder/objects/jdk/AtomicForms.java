package dev.yonder.objects.jdk;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The forms of the atomics. Each is written by compare-and-set, so that another thread's update is never overwritten. */
@SuppressWarnings({"unchecked", "rawtypes"}) // Class literals are raw.
final class AtomicForms {
    static final String PACKAGE = "java.util.concurrent.atomic.Atomic";
    static final String NAMES = "Boolean Integer Long Reference IntegerArray LongArray ReferenceArray";

    private AtomicForms() {}

    static @Nullable StateForm named(String name) {
        return switch (name.substring(PACKAGE.length())) {
            case "Boolean" ->
                StateForm.of(
                        AtomicBoolean.class,
                        boolean[].class,
                        state -> new AtomicBoolean(state[0]),
                        atomic -> new boolean[] {atomic.get()},
                        (atomic, before, after) -> atomic.compareAndSet(before[0], after[0]));
            case "Integer" ->
                StateForm.of(
                        AtomicInteger.class,
                        int[].class,
                        state -> new AtomicInteger(state[0]),
                        atomic -> new int[] {atomic.get()},
                        (atomic, before, after) -> atomic.compareAndSet(before[0], after[0]));
            case "Long" ->
                StateForm.of(
                        AtomicLong.class,
                        long[].class,
                        state -> new AtomicLong(state[0]),
                        atomic -> new long[] {atomic.get()},
                        (atomic, before, after) -> atomic.compareAndSet(before[0], after[0]));
            case "Reference" ->
                StateForm.of(
                        AtomicReference.class,
                        Object[].class,
                        state -> new AtomicReference<>(state[0]),
                        atomic -> new Object[] {atomic.get()},
                        (atomic, before, after) -> atomic.compareAndSet(before[0], after[0]));
            case "IntegerArray" ->
                StateForm.of(
                        AtomicIntegerArray.class,
                        int[].class,
                        AtomicIntegerArray::new,
                        array -> IntStream.range(0, array.length())
                                .map(array::get)
                                .toArray(),
                        (array, before, after) -> all(
                                before.length,
                                i -> before[i] == after[i] || array.compareAndSet(i, before[i], after[i])));
            case "LongArray" ->
                StateForm.of(
                        AtomicLongArray.class,
                        long[].class,
                        AtomicLongArray::new,
                        array -> IntStream.range(0, array.length())
                                .mapToLong(array::get)
                                .toArray(),
                        (array, before, after) -> all(
                                before.length,
                                i -> before[i] == after[i] || array.compareAndSet(i, before[i], after[i])));
            case "ReferenceArray" ->
                StateForm.of(
                        AtomicReferenceArray.class,
                        Object[].class,
                        AtomicReferenceArray::new,
                        array -> {
                            Object[] state = new Object[array.length()];
                            Arrays.setAll(state, array::get);
                            return state;
                        },
                        (array, before, after) -> all(
                                before.length,
                                i -> before[i] == after[i] || array.compareAndSet(i, before[i], after[i])));
            default -> null;
        };
    }

    private static boolean all(int length, IntPredicate isWritten) {
        return IntStream.range(0, length).allMatch(isWritten);
    }
}
