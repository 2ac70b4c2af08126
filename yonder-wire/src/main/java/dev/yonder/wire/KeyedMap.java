package dev.yonder.wire;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dict whose keys are not all strings: it keeps insertion order and compares keys as {@link Key} does. */
final class KeyedMap extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final Map<Key, Entry<@Nullable Object, @Nullable Object>> entries = new LinkedHashMap<>();

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        Key comparable = Key.of(key);
        if (comparable == null) {
            throw new IllegalArgumentException(Key.whyNot(key));
        }
        var present = entries.putIfAbsent(comparable, new SimpleEntry<>(key, value));
        return present == null ? null : present.setValue(value);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        var entry = entries.get(Key.of(key));
        return entry == null ? null : entry.getValue();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return entries.containsKey(Key.of(key));
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        var entry = entries.remove(Key.of(key));
        return entry == null ? null : entry.getValue();
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
                return entries.values().iterator();
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }
}
