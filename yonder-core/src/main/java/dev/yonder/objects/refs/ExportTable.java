package dev.yonder.objects.refs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Exposure;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.WireException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The objects that one link's peer can reach, and that are kept alive for it. Ids are never reused. */
public final class ExportTable {
    /** Maps do not shrink, so ones that have been this large are replaced when they empty. */
    private static final int LARGE = 1024;

    private final int limit;
    private final Holder holder;
    private final Runnable beforeWait;

    @GuardedBy("this")
    private Map<Long, Export> byId = new HashMap<>();

    @GuardedBy("this")
    private IdentityHashMap<Object, Export> byObject = new IdentityHashMap<>(1);

    /** Kept as they come and go, since walking millions of exports would hold up the reader. */
    @GuardedBy("this")
    private final Map<String, Integer> byType = new HashMap<>();

    @GuardedBy("this")
    private long lastId;

    @GuardedBy("this")
    private boolean wasLarge;

    @GuardedBy("this")
    private boolean closed;

    private volatile long nextRequestAtLimit = System.nanoTime();

    /** Spares a run of calls on one object the lock. Changed under it. */
    private volatile @Nullable Export lastFound;

    /**
     * @param askToCollect sends the peer that request
     * @param beforeWait has another thread read the connection while this one waits for releases
     */
    public ExportTable(int limit, Runnable askToCollect, Runnable beforeWait) {
        this.limit = limit;
        this.holder = new Holder(askToCollect, this::size);
        this.beforeWait = beforeWait;
    }

    /**
     * Counts one more sending of {@code object}. The caller must {@link #undo} it if it is not sent after all. It may
     * wait for releases, so the caller must not be reading the connection.
     */
    public Export add(Object object, Object target, Exposure exposure) {
        Export known = addAgain(object, target, exposure);
        if (known != null) {
            return known;
        }
        HeapWatch.makeRoom(holder, beforeWait);
        if (size() >= limit) {
            makeRoomInTable();
        }
        return addNew(object, target, exposure);
    }

    /** The peer has answered a request to collect. */
    public void collected() {
        holder.answered();
    }

    public @Nullable Export find(long id) {
        Export last = lastFound;
        return last != null && last.id == id ? last : lookUp(id);
    }

    public synchronized void undo(Export export) {
        if (byId.containsKey(export.id)) {
            subtract(export, 1);
        }
    }

    /** Takes the peer's {@code [id, count, id, count, ...]}. */
    public synchronized void release(List<?> pairs) {
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            long id = Expect.integer(pairs.get(i));
            long count = Expect.integer(pairs.get(i + 1));
            Export export = byId.get(id);
            if (export == null || count < 1 || count > export.count) {
                throw new WireException("object " + id + " was released more often than it was sent");
            }
            subtract(export, count);
        }
    }

    public synchronized void close() {
        closed = true;
        HeapWatch.HOLDERS.remove(holder);
        holder.close();
        clear();
    }

    /** Whether the peer holds an instance of {@code type}, and so could send one home. */
    public synchronized boolean hasInstanceOf(Class<?> type) {
        return byObject.keySet().stream().anyMatch(type::isInstance);
    }

    public synchronized int size() {
        return byId.size();
    }

    /** How often each id was sent and not released. */
    public synchronized Map<Long, Long> counts() {
        Map<Long, Long> counts = new HashMap<>();
        byId.forEach((id, export) -> counts.put(id, export.count));
        return counts;
    }

    public synchronized Map<String, Integer> byType() {
        return Collections.unmodifiableMap(new TreeMap<>(byType));
    }

    private synchronized @Nullable Export addAgain(Object object, Object target, Exposure exposure) {
        for (Export export = byObject.get(object); export != null; export = export.sibling) {
            if (export.exposure.equals(exposure) && export.target.getClass() == target.getClass()) {
                export.count++;
                return export;
            }
        }
        return null;
    }

    private synchronized Export addNew(Object object, Object target, Exposure exposure) {
        Export raced = addAgain(object, target, exposure);
        if (raced != null) {
            return raced;
        }
        if (byId.size() >= limit) {
            throw new RefusedException("the peer already holds maxExports (" + limit + ") objects of this connection,"
                    + " most of them " + commonestTypes() + "; have it release some, or raise the limit. Objects that"
                    + " refer to each other across the connection are freed only by Yonder.release or by closing it");
        }
        Export first = byObject.get(object);
        lastId++;
        Export export = new Export(lastId, first == null ? lastId : first.identity, object, target, exposure);
        export.count = 1;
        if (!closed) {
            if (lastId == 1) {
                HeapWatch.HOLDERS.add(holder);
            }
            export.sibling = first;
            byObject.put(object, export);
            byId.put(export.id, export);
            count(export, 1);
            wasLarge |= byId.size() > LARGE;
        }
        return export;
    }

    private void makeRoomInTable() {
        if (System.nanoTime() - nextRequestAtLimit < 0) {
            return;
        }
        beforeWait.run();
        long start = System.nanoTime();
        holder.askToCollect();
        holder.awaitAnswer(Holder.PATIENCE);
        if (size() >= limit) {
            // They are all in use, and the calls that are refused next should not each cost a collection.
            long end = System.nanoTime();
            nextRequestAtLimit = end + TimeUnit.SECONDS.toNanos(1) + 10 * (end - start);
        }
    }

    @GuardedBy("this")
    private String commonestTypes() {
        return byType.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(3)
                .map(type -> type.getKey() + " (" + type.getValue() + ")")
                .collect(Collectors.joining(", "));
    }

    @GuardedBy("this")
    private void clear() {
        byId = new HashMap<>();
        byObject = new IdentityHashMap<>(1);
        byType.clear();
        wasLarge = false;
        lastFound = null;
    }

    @GuardedBy("this")
    private void count(Export export, int change) {
        String type = export.exposure.view().name();
        int count = byType.getOrDefault(type, 0) + change;
        if (count == 0) {
            byType.remove(type);
        } else {
            byType.put(type, count);
        }
    }

    private synchronized @Nullable Export lookUp(long id) {
        lastFound = byId.get(id);
        return lastFound;
    }

    @GuardedBy("this")
    private void subtract(Export export, long count) {
        export.count -= count;
        if (export.count > 0) {
            return;
        }
        byId.remove(export.id);
        lastFound = null;
        count(export, -1);
        Export first = byObject.remove(export.object);
        for (Export other = first; other != null; other = other.sibling) {
            if (other.sibling == export) {
                other.sibling = export.sibling;
            }
        }
        Export remaining = first == export ? export.sibling : first;
        if (remaining != null) {
            byObject.put(export.object, remaining);
        } else if (wasLarge && byId.isEmpty()) {
            clear();
        }
    }
}
