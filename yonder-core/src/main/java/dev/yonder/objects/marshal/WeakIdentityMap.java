package dev.yonder.objects.marshal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes on objects, which neither keep them alive nor run their {@code equals}. */
public final class WeakIdentityMap<V> {
    private final Map<Key, V> notes = new ConcurrentHashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object object, @Nullable ReferenceQueue<Object> queue) {
            super(object, queue);
            this.hash = System.identityHashCode(object);
        }

        @Override
        public boolean equals(Object other) {
            Object object = get();
            return this == other || (object != null && other instanceof Key key && key.refersTo(object));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    public @Nullable V get(Object object) {
        return notes.isEmpty() ? null : notes.get(new Key(object, null));
    }

    public void put(Object object, V note) {
        dropCollected();
        notes.put(new Key(object, collected), note);
    }

    public void dropCollected() {
        for (Reference<?> key = collected.poll(); key != null; key = collected.poll()) {
            notes.remove((Key) key);
        }
    }
}
