package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import org.jspecify.annotations.Nullable;

/** A peer's object as this end holds it. Its proxies keep it alive, and it is released when they are all collected. */
final class Import {
    final Session session;
    final Long id;
    final long identity;
    final RemoteType type;

    volatile boolean released;

    @GuardedBy("this")
    private @Nullable Face faces;

    /** A proxy or future that stands for it. There is rarely more than one. */
    private record Face(Object key, Object proxy, @Nullable Face next) {}

    Import(Session session, Long id, long identity, RemoteType type) {
        this.session = session;
        this.id = id;
        this.identity = identity;
        this.type = type;
    }

    /** The id by which to name it to its owner. */
    Long usableId() {
        if (released) {
            throw new RefusedException("this proxy of " + type.name + " was released; get the object again");
        }
        return id;
    }

    synchronized @Nullable Object face(Object key) {
        for (Face face = faces; face != null; face = face.next) {
            if (face.key.equals(key)) {
                return face.proxy;
            }
        }
        return null;
    }

    /** Returns the proxy that is kept under {@code key}: {@code proxy}, unless another thread was first. */
    synchronized Object keep(Object key, Object proxy) {
        Object first = face(key);
        if (first != null) {
            return first;
        }
        faces = new Face(key, proxy, faces);
        return proxy;
    }

    boolean isSameObject(Import other) {
        return session == other.session && identity == other.identity;
    }
}
