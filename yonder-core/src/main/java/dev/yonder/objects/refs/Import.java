package dev.yonder.objects.refs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.RemoteType;
import org.jspecify.annotations.Nullable;

/** A peer's object as this end holds it. Its proxies keep it alive, and it is released when they are all collected. */
public final class Import {
    public final ImportTable table;
    final Long id;
    public final long identity;
    public final RemoteType type;

    volatile boolean released;

    @GuardedBy("this")
    private @Nullable Kept proxies;

    /** A proxy or future that stands for it. There is rarely more than one. */
    private record Kept(Object key, Object proxy, @Nullable Kept next) {}

    Import(ImportTable table, Long id, long identity, RemoteType type) {
        this.table = table;
        this.id = id;
        this.identity = identity;
        this.type = type;
    }

    /** The id by which to name it to its owner. */
    public Long usableId() {
        if (released) {
            throw new RefusedException("this proxy of " + type.name + " was released; get the object again");
        }
        return id;
    }

    public boolean isReleased() {
        return released;
    }

    public synchronized @Nullable Object proxy(Object key) {
        for (Kept kept = proxies; kept != null; kept = kept.next) {
            if (kept.key.equals(key)) {
                return kept.proxy;
            }
        }
        return null;
    }

    /** Returns the proxy that is kept under {@code key}: {@code proxy}, unless another thread was first. */
    public synchronized Object keep(Object key, Object proxy) {
        Object first = proxy(key);
        if (first != null) {
            return first;
        }
        proxies = new Kept(key, proxy, proxies);
        return proxy;
    }

    public boolean isSameObject(Import other) {
        return table == other.table && identity == other.identity;
    }
}
