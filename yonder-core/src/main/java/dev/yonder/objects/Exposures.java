package dev.yonder.objects;

import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.View;
import dev.yonder.objects.types.Views;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An endpoint's exposures, of which equal ones are the same instance. */
final class Exposures {
    private final Views views;
    private final KnownTypes known;
    private final Map<Key, Entry> byClass = new ConcurrentHashMap<>();
    private final Map<Exposure, Exposure> interned = new ConcurrentHashMap<>();

    /** A forwarded proxy has the traits of its original, whatever its own class. */
    private record Key(
            Class<?> actual,
            JavaType declared,
            boolean readOnly,
            @Nullable Traits forwarded) {}

    private record Entry(Exposure exposure, int knownVersion) {}

    Exposures(Views views, KnownTypes known) {
        this.views = views;
        this.known = known;
    }

    Exposure of(Object object, JavaType declared, boolean readOnly) {
        Stub stub = Stub.of(object);
        Key key = new Key(object.getClass(), declared, readOnly, stub == null ? null : stub.target.type.traits);
        Entry entry = byClass.get(key);
        // Where Object is declared, more is shown as more types become known.
        if (entry == null || (declared.raw() == Object.class && entry.knownVersion != known.version())) {
            int version = known.version();
            View view = views.of(key.actual, declared, readOnly);
            Exposure exposure = new Exposure(view, key.forwarded != null ? key.forwarded : Traits.of(key.actual, view));
            entry = new Entry(interned.computeIfAbsent(exposure, first -> first), version);
            byClass.put(key, entry);
        }
        return entry.exposure;
    }
}
