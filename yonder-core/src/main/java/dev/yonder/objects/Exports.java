package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.link.Expect;
import dev.yonder.link.Link;
import dev.yonder.wire.WireException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The objects that one link's peer can reach, and that are kept alive for it. Ids are never reused. */
final class Exports {
    /** Maps do not shrink, so ones that have been this large are replaced when they empty. */
    private static final int LARGE = 1024;

    private final Link link;
    private final int limit;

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

    /** Spares a run of calls on one object the lock. Changed under it. */
    private volatile @Nullable Export lastFound;

    Exports(Link link, int limit) {
        this.link = link;
        this.limit = limit;
    }

    /** Counts one more sending of {@code object}. The caller must {@link #undo} it if it is not sent after all. */
    synchronized Export add(Object object, Object agent, Exposure exposure) {
        Export first = byObject.get(object);
        Export export = first;
        while (export != null && !(export.exposure.equals(exposure) && export.agent.getClass() == agent.getClass())) {
            export = export.sibling;
        }
        if (export == null) {
            if (byId.size() >= limit) {
                link.noticeAhead(Session.COLLECT, null);
                throw new RefusedException("the peer already holds maxExports (" + limit
                        + ") objects of this connection; have it release some, or raise the limit");
            }
            lastId++;
            export = new Export(lastId, first == null ? lastId : first.identity, object, agent, exposure);
            if (!link.isClosed()) {
                export.sibling = first;
                byObject.put(object, export);
                byId.put(export.id, export);
                count(export, 1);
                wasLarge |= byId.size() > LARGE;
                if (byId.size() > limit / 2 && lastId % (limit / 16 + 1) == 0) {
                    link.noticeAhead(Session.COLLECT, null);
                }
            }
        }
        export.count++;
        return export;
    }

    @Nullable
    Export find(long id) {
        Export last = lastFound;
        return last != null && last.id == id ? last : lookUp(id);
    }

    synchronized void undo(Export export) {
        if (byId.containsKey(export.id)) {
            subtract(export, 1);
        }
    }

    /** Takes the peer's {@code [id, count, id, count, ...]}. */
    synchronized void release(List<?> pairs) {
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

    synchronized void clear() {
        byId = new HashMap<>();
        byObject = new IdentityHashMap<>(1);
        byType.clear();
        wasLarge = false;
        lastFound = null;
    }

    synchronized int size() {
        return byId.size();
    }

    /** How often each id was sent and not released. */
    synchronized Map<Long, Long> counts() {
        Map<Long, Long> counts = new HashMap<>();
        byId.forEach((id, export) -> counts.put(id, export.count));
        return counts;
    }

    synchronized Map<String, Integer> byType() {
        return Collections.unmodifiableMap(new TreeMap<>(byType));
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
