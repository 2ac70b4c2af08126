package dev.yonder.objects;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/**
 * Received collections that cannot change. Unlike {@code Set.of} they keep order and nulls, and unlike an unmodifiable
 * view they are recognised, and copied, when they are sent on.
 */
final class Frozen {
    private Frozen() {}

    static List<?> list(@Nullable Object[] items) {
        // Code may rely on sorting the JDK's smallest lists, which does nothing.
        return switch (items.length) {
            case 0 -> Collections.emptyList();
            case 1 -> Collections.singletonList(items[0]);
            default -> Arrays.stream(items).toList();
        };
    }

    /** Takes over {@code items}. */
    static <E> Set<E> set(Set<E> items) {
        return new FrozenSet<>(Collections.unmodifiableSet(items));
    }

    /** Takes over {@code entries}. */
    static <K, V> Map<K, V> map(Map<K, V> entries) {
        return new FrozenMap<>(Collections.unmodifiableMap(entries));
    }

    private static final class FrozenSet<E> extends AbstractSet<E> {
        private final Set<E> items;

        FrozenSet(Set<E> items) {
            this.items = items;
        }

        @Override
        public Iterator<E> iterator() {
            return items.iterator();
        }

        @Override
        public Spliterator<E> spliterator() {
            return items.spliterator();
        }

        @Override
        public int size() {
            return items.size();
        }

        @Override
        public boolean contains(Object item) {
            return items.contains(item);
        }

        @Override
        public boolean remove(Object item) {
            return items.remove(item);
        }

        @Override
        public boolean removeAll(Collection<?> others) {
            return items.removeAll(others);
        }
    }

    private static final class FrozenMap<K, V> extends AbstractMap<K, V> {
        private final Map<K, V> entries;

        FrozenMap(Map<K, V> entries) {
            this.entries = entries;
        }

        @Override
        public Set<Entry<K, V>> entrySet() {
            return entries.entrySet();
        }

        @Override
        public boolean containsKey(Object key) {
            return entries.containsKey(key);
        }

        @Override
        public @Nullable V get(Object key) {
            return entries.get(key);
        }

        @Override
        public @Nullable V remove(Object key) {
            return entries.remove(key);
        }
    }
}
