package dev.yonder.wire.dict;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dict whose keys are not all strings: it keeps insertion order and compares keys as {@link DictKey} does. */
public final class MixedKeyMap extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final Map<DictKey, Entry<@Nullable Object, @Nullable Object>> entries = new LinkedHashMap<>();

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        DictKey comparable = DictKey.of(key);
        if (comparable == null) {
            throw new IllegalArgumentException(DictKey.whyNot(key));
        }
        var present = entries.putIfAbsent(comparable, new SimpleEntry<>(key, value));
        return present == null ? null : present.setValue(value);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        var entry = entries.get(DictKey.of(key));
        return entry == null ? null : entry.getValue();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return entries.containsKey(DictKey.of(key));
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        var entry = entries.remove(DictKey.of(key));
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
