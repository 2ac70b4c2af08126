package dev.yonder.objects.refs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Messages;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The peer's objects that one link has received, held weakly. Each is released by the number of times that it was
 * received, so a reference that crosses its own release survives.
 */
public final class ImportTable {
    private final DescriptionTable descriptions;
    private final Consumer<List<Long>> sendRelease;
    private final ReferenceQueue<Import> collected = new ReferenceQueue<>();

    @GuardedBy("this")
    private final Map<Long, Receipts> byId = new HashMap<>();

    private volatile @Nullable String staleness;

    private static final class Receipts extends WeakReference<Import> {
        final Long id;

        /** Guarded by the table. Zero once they are released, or handed on to a newer import of the same id. */
        long count;

        Receipts(Import target, ReferenceQueue<Import> queue) {
            super(target, queue);
            this.id = target.id;
        }
    }

    /** {@code sendRelease} takes {@code [id, count, id, count, ...]}, and never blocks. */
    public ImportTable(DescriptionTable descriptions, Consumer<List<Long>> sendRelease) {
        this.descriptions = descriptions;
        this.sendRelease = sendRelease;
    }

    /** Refuses, for that reason, to pass its proxies on from now on. */
    public void markStale(String reason) {
        staleness = reason;
    }

    /** Sent over the connection that has replaced its own, a proxy would arrive as a stranger and not as its original. */
    public void requireFresh() {
        String reason = staleness;
        if (reason != null) {
            throw new RefusedException(reason);
        }
    }

    /** The reader: counts the receipt of {@code [id, type]} or {@code [id, type, identity]}. */
    public synchronized Import receive(List<?> reference) {
        Long id = Expect.as(Long.class, reference.get(0));
        Receipts receipts = byId.get(id);
        Import target = receipts == null ? null : receipts.get();
        if (receipts == null || target == null) {
            long identity = reference.size() > 2 ? Expect.integer(reference.get(2)) : id;
            target = new Import(this, id, identity, descriptions.type(reference.get(1)));
            Receipts fresh = new Receipts(target, collected);
            if (receipts != null) {
                fresh.count = receipts.count;
                receipts.count = 0;
            }
            receipts = fresh;
            byId.put(id, receipts);
            // Whoever makes imports also clears them away, however fast that is.
            Reference<?> first = collected.poll();
            if (first != null) {
                releaseBatch(first, collected::poll);
            }
        }
        receipts.count++;
        return target;
    }

    public void releaseCollected() {
        // The lock is let go between batches, for the reader's sake.
        for (Reference<?> first; (first = collected.poll()) != null; ) {
            releaseBatch(first, collected::poll);
        }
    }

    /** Does not wait for the JVM to report what a collection has just found, since the owner is waiting. */
    void releaseUnreachable() {
        List<Receipts> all;
        synchronized (this) {
            all = new ArrayList<>(byId.values());
        }
        all.removeIf(receipts -> !receipts.refersTo(null));
        Iterator<Receipts> dropped = all.iterator();
        while (dropped.hasNext()) {
            releaseBatch(dropped.next(), () -> dropped.hasNext() ? dropped.next() : null);
        }
    }

    public synchronized void release(Import target) {
        target.released = true;
        Receipts receipts = byId.get(target.id);
        if (receipts != null && receipts.refersTo(target)) {
            List<Long> pairs = new ArrayList<>();
            settle(receipts, pairs);
            sendRelease.accept(pairs);
        }
    }

    public synchronized void clear() {
        byId.clear();
    }

    public synchronized int size() {
        return byId.size();
    }

    /** How often each id was received and not released. */
    public synchronized Map<Long, Long> counts() {
        Map<Long, Long> counts = new HashMap<>();
        byId.forEach((id, receipts) -> counts.put(id, receipts.count));
        return counts;
    }

    private synchronized void releaseBatch(Reference<?> first, Supplier<@Nullable Reference<?>> more) {
        Reference<?> next = first;
        List<Long> pairs = new ArrayList<>();
        while (next != null) {
            settle((Receipts) next, pairs);
            next = pairs.size() < 2 * Messages.IDS_PER_NOTICE ? more.get() : null;
        }
        if (!pairs.isEmpty()) {
            sendRelease.accept(pairs);
        }
    }

    @GuardedBy("this")
    private void settle(Receipts receipts, List<Long> pairs) {
        if (receipts.count > 0) {
            byId.remove(receipts.id);
            pairs.add(receipts.id);
            pairs.add(receipts.count);
            receipts.count = 0;
        }
    }
}
