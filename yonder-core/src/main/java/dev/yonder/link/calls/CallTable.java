package dev.yonder.link.calls;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Unfinished calls by id. Ids count up and calls end soon, so a call nearly always finds the slot of its id's low bits
 * free, which takes one atomic step and no memory. Thread-safe.
 *
 * <p>For both ends of a call together, this takes 35 to 40 ns of CPU time, where a {@code ConcurrentHashMap} takes about
 * 80 ns and 160 bytes. The difference is 7% of a small call, and 14% of an asynchronous one with 256 in flight.
 */
final class CallTable<T> {
    private static final int FEW = 4;
    private static final int MANY = 1024;

    private final ToLongFunction<T> ids;
    private final AtomicReferenceArray<T> few = new AtomicReferenceArray<>(FEW);
    private final Map<Long, T> rest = new ConcurrentHashMap<>();

    /** Never below the size of {@link #rest}, whose own count can read as zero while other calls come and go. */
    private final AtomicInteger inRest = new AtomicInteger();

    /** Only made for a link that has had more than a few calls at once. It then takes all new ones. */
    private volatile @Nullable AtomicReferenceArray<T> many;

    CallTable(ToLongFunction<T> ids) {
        this.ids = ids;
    }

    /** Adds a call whose id is not in the table. */
    void add(long id, T call) {
        if (!(many == null && claim(few, id, call)) && !claim(many(), id, call)) {
            inRest.incrementAndGet();
            rest.put(id, call);
        }
    }

    @Nullable
    T find(long id) {
        AtomicReferenceArray<T> more = many;
        T call = more == null ? null : peek(more, id);
        call = call != null ? call : peek(few, id);
        return call != null || inRest.get() == 0 ? call : rest.get(id);
    }

    /** Returns whether this thread was the one to remove it. */
    boolean remove(long id, T call) {
        AtomicReferenceArray<T> more = many;
        return (more != null && vacate(more, id, call)) || vacate(few, id, call) || removeFromRest(id, call);
    }

    /** Every call that is in the table for as long as this takes, and perhaps some others. */
    List<T> all() {
        List<T> calls = new ArrayList<>();
        collect(few, calls);
        AtomicReferenceArray<T> more = many;
        if (more != null) {
            collect(more, calls);
            rest.values().forEach(calls::add);
        }
        return calls;
    }

    private boolean removeFromRest(long id, T call) {
        boolean removed = rest.remove(id, call);
        if (removed) {
            inRest.decrementAndGet();
        }
        return removed;
    }

    private AtomicReferenceArray<T> many() {
        AtomicReferenceArray<T> slots = many;
        return slots != null ? slots : widen();
    }

    private synchronized AtomicReferenceArray<T> widen() {
        if (many == null) {
            many = new AtomicReferenceArray<>(MANY);
        }
        return many;
    }

    private @Nullable T peek(AtomicReferenceArray<T> slots, long id) {
        T call = slots.get(index(slots, id));
        return call != null && ids.applyAsLong(call) == id ? call : null;
    }

    private boolean claim(AtomicReferenceArray<T> slots, long id, T call) {
        return slots.get(index(slots, id)) == null && slots.compareAndSet(index(slots, id), null, call);
    }

    private boolean vacate(AtomicReferenceArray<T> slots, long id, T call) {
        return slots.get(index(slots, id)) == call && slots.compareAndSet(index(slots, id), call, null);
    }

    private void collect(AtomicReferenceArray<T> slots, List<T> into) {
        for (int i = 0; i < slots.length(); i++) {
            T call = slots.get(i);
            if (call != null) {
                into.add(call);
            }
        }
    }

    private static int index(AtomicReferenceArray<?> slots, long id) {
        return (int) id & (slots.length() - 1);
    }
}
