package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Changes;
import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.convert.CollectionLoan;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries what a callee changed in its array and buffer arguments back to the caller's. Only changed elements are
 * written, since the caller may have other threads at work on the rest.
 */
public final class CopyBack {
    private static final BitSet NONE = new BitSet();

    private CopyBack() {}

    /** Whether a received value holds anything that would be written back, or watched, if it were an argument. */
    public static boolean concerns(@Nullable Object node) {
        if (node instanceof List<?> items) {
            for (Object item : items) {
                if (concerns(item)) {
                    return true;
                }
            }
        }
        return node instanceof Tagged tagged
                && switch (tagged.tag()) {
                    case Tags.ARRAY, Tags.BUFFER, Tags.SAME -> true;
                    case Tags.OBJECT, Tags.COLLECTION, Tags.STATE, Tags.ADAPTED, Tags.THROWN, Tags.RAISED -> false;
                    case Tags.VALUE ->
                        JdkValues.isMutableKind(
                                Expect.string(Expect.list(tagged.value(), 2).get(0)));
                    default -> concerns(tagged.value());
                };
    }

    /** The callee: returns {@code [slot, runs, elements, buffer state, unchanged]} for each changed loan, or null for none. */
    public static @Nullable List<Object> changes(Boxer boxer) {
        boxer.slots().watched().forEach(Slots.Watched::requireUnchanged);
        List<Object> changes = null;
        for (Loan loan : boxer.slots().loans()) {
            List<?> change =
                    loan.object() instanceof NdArray array ? DenseArrays.change(loan, array) : change(boxer, loan);
            if (change != null) {
                changes = changes != null ? changes : new ArrayList<>();
                changes.add(change);
            }
        }
        for (CollectionLoan loan : boxer.slots().collections()) {
            List<?> change = loan.change(boxer::box);
            if (change != null) {
                changes = changes != null ? changes : new ArrayList<>();
                changes.add(change);
            }
        }
        return changes;
    }

    /** The callee of a call whose caller has gone on, and may be using its arrays again: refuses if any was changed. */
    public static void requireUnchanged(Slots slots) {
        slots.watched().forEach(Slots.Watched::requireUnchanged);
        for (Loan loan : slots.loans()) {
            Pristine pristine = Objects.requireNonNull(loan.pristine());
            if (loan.object() instanceof NdArray array
                    ? !pristine.matches(array)
                    : !pristine.changesIn(elementsOf(loan)).isEmpty()) {
                throw new RefusedException(
                        "it wrote into its " + loan.object().getClass().getSimpleName() + " argument,"
                                + " which a one-way call cannot copy back; call this method on the plain proxy");
            }
        }
    }

    /** The caller: applies the callee's changes to the originals. */
    public static void apply(Unboxer unboxer, @Nullable Object changes) {
        if (changes == null) {
            return;
        }
        Map<Long, Loan> loans = new HashMap<>();
        unboxer.slots().loans().forEach(loan -> loans.put(loan.slot(), loan));
        for (Object entry : Expect.list(changes)) {
            List<?> change = Expect.list(entry, 5);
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
            Object mask = change.get(4);
            scatter(elements, runs, mask == null ? NONE : BitSet.valueOf(Expect.as(byte[].class, mask)), loan);
            if (loan.object() instanceof Buffer buffer) {
                Buffers.restoreState(buffer, Expect.list(change.get(3), 3), loan.offset());
            }
        }
    }

    private static @Nullable List<?> change(Boxer boxer, Loan loan) {
        Object state = loan.object() instanceof Buffer buffer ? Buffers.state(buffer) : null;
        Changes changes = Objects.requireNonNull(loan.pristine()).changesIn(elementsOf(loan));
        return changes.isEmpty() && state == null
                ? null
                : Arrays.asList(
                        loan.slot(),
                        changes.runs(),
                        JavaArrays.boxElements(boxer, changes.elements(), loan.element()),
                        state,
                        changes.unchanged());
    }

    private static Object elementsOf(Loan loan) {
        if (loan.object() instanceof Buffer buffer) {
            return Buffers.array(buffer);
        }
        return DenseArrays.isNested(loan) ? DenseArrays.elements(loan) : loan.object();
    }

    private static void scatter(Object elements, int[] runs, BitSet unchanged, Loan loan) {
        List<Object> rows = DenseArrays.isNested(loan) ? DenseArrays.rows(loan.object()) : null;
        int gap = unchanged.nextSetBit(0);
        for (int i = 0, taken = 0; i + 1 < runs.length; i += 2) {
            int shift = Math.addExact(loan.offset(), Objects.checkIndex(runs[i], Integer.MAX_VALUE)) - taken;
            int end = Math.addExact(taken, Objects.checkIndex(runs[i + 1], Integer.MAX_VALUE));
            for (; gap >= 0 && gap < end; gap = unchanged.nextSetBit(taken)) {
                put(loan, rows, shift + taken, elements, taken, gap - taken);
                taken = Math.min(unchanged.nextClearBit(gap), end);
            }
            put(loan, rows, shift + taken, elements, taken, end - taken);
            taken = end;
        }
    }

    private static void put(
            Loan loan, @Nullable List<Object> rows, int index, Object elements, int offset, int length) {
        if (loan.object() instanceof Buffer buffer) {
            BufferType.of(buffer).put(buffer, index, elements, offset, length);
        } else if (rows != null) {
            DenseArrays.put(rows, index, elements, offset, length);
        } else {
            System.arraycopy(elements, offset, loan.object(), index, length);
        }
    }
}
