package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.CollectionLoan;
import dev.yonder.objects.model.CopyGraph;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tagged;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the changeable things that one call copies, so that what is one object here is one object there. The loans of
 * a request keep their numbers in its reply.
 */
public final class Slots {
    private @Nullable IdentityHashMap<Object, Long> numbers;
    private @Nullable Map<Long, Object> objects;
    private @Nullable List<Loan> loans;

    /** The loans by number. A reply may use the number of one anew, if it was in a part that the callee skipped. */
    private @Nullable Map<Long, Object> lent;

    private @Nullable List<Watched> watched;
    private @Nullable Map<List<?>, Object> shared;
    private @Nullable Map<List<?>, CollectionLoan> collections;
    private long next;

    /** The name of a class that exists here but arrived as a stand-in, if any did. */
    @Nullable
    String stoodInFor;

    /** The deep copy that is being written or read, if any. */
    @Nullable
    CopyGraph graph;

    /** A {@code Date} or the like that is an argument, with its data as it arrived. Changes to it cannot go back. */
    record Watched(Object value, ValueForm form, Object data) {
        void requireUnchanged() {
            if (!form.write(value).equals(data)) {
                throw new RefusedException("it changed an argument that is a copy, a " + form.kind()
                        + "; have it return the new value instead");
            }
        }
    }

    /** Returns the tag for a second mention of {@code object}, or null if this is the first. */
    @Nullable
    Tagged mention(Object object) {
        Long number = numbers == null ? null : numbers.get(object);
        return number == null ? null : new Tagged(Tags.SAME, number);
    }

    /** The sender: gives {@code object} its number. */
    Long assign(Object object) {
        if (numbers == null) {
            numbers = new IdentityHashMap<>(4);
        }
        Long number = next++;
        numbers.put(object, number);
        return number;
    }

    /** The sender: the number of a collection that cannot change, which is the same at each mention. */
    Long numberOf(Object collection) {
        Long number = numbers == null ? null : numbers.get(collection);
        return number != null ? number : assign(collection);
    }

    /** The receiver: what an earlier mention of that number became, unless {@code value} was converted differently. */
    Object share(Long number, Object value) {
        if (shared == null) {
            shared = new HashMap<>();
        }
        Object earlier = shared.putIfAbsent(List.of(number, value.getClass()), value);
        return earlier != null && value.equals(earlier) ? earlier : value;
    }

    /** The receiver: notes what a number stands for. */
    void define(@Nullable Object number, Object object) {
        if (objects == null) {
            objects = new HashMap<>();
        }
        long slot = Expect.index(number, Integer.MAX_VALUE);
        if (objects.putIfAbsent(slot, object) != null) {
            throw new WireException("slot " + slot + " is defined twice");
        }
        next = Math.max(next, slot + 1);
    }

    @Nullable
    Object find(@Nullable Object number) {
        long slot = Expect.integer(number);
        Object defined = objects == null ? null : objects.get(slot);
        return defined != null || lent == null ? defined : lent.get(slot);
    }

    Object get(@Nullable Object number) {
        Object object = find(number);
        if (object == null) {
            throw new RefusedException("it is shared with a part of the message that could not be used");
        }
        return object;
    }

    /** The receiver: what a {@code same} tag stands for. */
    Object mentionedAgain(@Nullable Object number) {
        Object object = get(number);
        if (graph != null) {
            graph.noteMention(object);
        }
        return object;
    }

    void add(Loan loan) {
        if (loans == null) {
            loans = new ArrayList<>(2);
        }
        loans.add(loan);
    }

    /** The callee: the loan of a peer's collection, which is the same at each mention under one type. */
    CollectionLoan borrow(Long slot, JavaType declared, Supplier<CollectionLoan> first) {
        if (collections == null) {
            collections = new LinkedHashMap<>();
        }
        return collections.computeIfAbsent(List.of(slot, declared), key -> first.get());
    }

    Collection<CollectionLoan> collections() {
        return collections == null ? List.of() : collections.values();
    }

    void watch(Watched argument) {
        if (watched == null) {
            watched = new ArrayList<>(2);
        }
        watched.add(argument);
    }

    /** Whether no argument is one that the callee could change. */
    public boolean hasNothingToCompare() {
        return loans == null && watched == null && collections == null;
    }

    /** The caller, after {@link #keepOnlyLoans}. */
    public boolean isLent(Object object) {
        return numbers != null && numbers.containsKey(object);
    }

    List<Watched> watched() {
        return watched == null ? List.of() : watched;
    }

    List<Loan> loans() {
        return loans == null ? List.of() : loans;
    }

    /** The callee, once it has answered. */
    public void discardCopies() {
        if (collections != null) {
            collections.values().forEach(CollectionLoan::end);
            collections = null;
        }
        if (loans != null) {
            loans.forEach(loan -> Objects.requireNonNull(loan.pristine()).discard());
            loans = null;
        }
    }

    /** Goes from the request to the reply, which may mention the loans and nothing else. */
    public void keepOnlyLoans() {
        numbers = null;
        objects = null;
        shared = null;
        if (loans != null) {
            numbers = new IdentityHashMap<>(loans.size());
            lent = new HashMap<>();
            for (Loan loan : loans) {
                numbers.put(loan.object(), loan.slot());
                lent.put(loan.slot(), loan.object());
            }
        }
    }
}
