package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.View;
import dev.yonder.objects.types.Views;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** An endpoint's recent exposures. Those in use are held by their links, so forgetting them here changes nothing. */
public final class Exposures {
    /** A generic method can lead a peer to ever new types. */
    private static final int REMEMBERED =
            (int) Math.min(8192, Runtime.getRuntime().maxMemory() >> 20);

    private final Views views;
    private final KnownTypes known;
    private final boolean trustsPeers;
    private final boolean hasPartners;
    private final Map<Class<?>, Exposure> statics = new ConcurrentHashMap<>();
    private final Map<Key, Entry> byClass = new ConcurrentHashMap<>();
    private final Map<Exposure, Exposure> interned = new ConcurrentHashMap<>();

    private record Key(Class<?> actual, JavaType declared, boolean readOnly, boolean showsRealClass) {}

    private record Entry(Exposure exposure, int knownVersion) {}

    Exposures(Views views, KnownTypes known, boolean trustsPeers, boolean hasPartners) {
        this.hasPartners = hasPartners;
        this.views = views;
        this.known = known;
        this.trustsPeers = trustsPeers;
    }

    /** What the peer is shown of a class itself. */
    public Exposure ofStatics(Class<?> type) {
        return statics.computeIfAbsent(type, first -> new Exposure(Views.ofStatics(type), Traits.NONE));
    }

    /** With {@code hidesClass}, as for the library's own objects, even a trusted peer sees only the declared type. */
    public Exposure of(Class<?> actual, JavaType declared, boolean readOnly, boolean hidesClass) {
        Key key = new Key(actual, declared, readOnly, trustsPeers && !readOnly && !hidesClass);
        Entry entry = byClass.get(key);
        // Where Object is declared, more is shown as more types become known.
        if (entry == null || (declared.raw() == Object.class && entry.knownVersion != known.version())) {
            int version = known.version();
            View view = key.showsRealClass ? views.ofRealClass(actual, declared) : views.of(actual, declared, readOnly);
            if (!hasPartners) {
                refuseIfBoundToThread(key.actual, view);
            }
            Exposure exposure = new Exposure(view, Traits.of(key.actual, view));
            if (byClass.size() >= REMEMBERED) {
                byClass.clear();
                interned.clear();
            }
            entry = new Entry(interned.computeIfAbsent(exposure, first -> first), version);
            byClass.put(key, entry);
        }
        return entry.exposure;
    }

    /** Two callers that are served by one thread would both get a reentrant lock, and one caller could not unlock it. */
    private static void refuseIfBoundToThread(Class<?> actual, View view) {
        boolean isOwnedLock = ReentrantLock.class.isAssignableFrom(actual)
                || ReentrantReadWriteLock.ReadLock.class.isAssignableFrom(actual)
                || ReentrantReadWriteLock.WriteLock.class.isAssignableFrom(actual);
        if ((isOwnedLock && view.typeThatIs(Lock.class) != null) || view.typeThatIs(ThreadLocal.class) != null) {
            throw new RefusedException("a " + actual.getName() + " depends on the thread that calls it, and with this"
                    + " dispatcher a peer's calls run on any; use the default one, or serve StampedLock.asWriteLock()");
        }
    }
}
