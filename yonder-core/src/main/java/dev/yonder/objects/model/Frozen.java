package dev.yonder.objects.model;

import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Received collections that cannot change. Unlike {@code Set.of} they keep order and nulls, and unlike an unmodifiable
 * view they are recognised, and copied, when they are sent on.
 */
public final class Frozen {
    private static final Class<?> REPEATED = Collections.nCopies(1, "").getClass();

    private Frozen() {}

    /** The items of a collection, with the tag that says which sort it is. */
    public static final class Marked extends AbstractList<@Nullable Object> implements RandomAccess {
        private final String mark;
        private final List<?> nodes;

        public Marked(String mark, List<?> nodes) {
            this.mark = mark;
            this.nodes = nodes;
        }

        @Override
        public @Nullable Object get(int index) {
            return nodes.get(index);
        }

        @Override
        public int size() {
            return nodes.size();
        }
    }

    /** A Python tuple, for code that knows only the JDK's types. It goes back to Python as a tuple. */
    public static final class TupleList extends AbstractList<@Nullable Object> implements RandomAccess {
        private final @Nullable Object[] items;

        /** Takes over {@code items}. */
        public TupleList(@Nullable Object[] items) {
            this.items = items;
        }

        @Override
        public @Nullable Object get(int index) {
            return items[index];
        }

        @Override
        public int size() {
            return items.length;
        }
    }

    /** Marks the innermost list of {@code node}, which is the boxed {@code original}, unless that is of the usual sort. */
    public static Object mark(Object original, Object node) {
        String mark = markOf(original);
        if (mark == null) {
            return node;
        }
        return node instanceof Tagged tagged
                ? new Tagged(tagged.tag(), new Tagged(mark, tagged.value()))
                : new Tagged(mark, node);
    }

    private static @Nullable String markOf(Object original) {
        if (original.getClass() == REPEATED) {
            return Tags.REPEATED;
        } else if (refusesNull(original)) {
            return Tags.NON_NULL;
        }
        boolean isStreamed = original instanceof List<?> list
                && list.size() <= 1
                && list.getClass().getNestHost() == List.of().getClass().getNestHost();
        return isStreamed ? Tags.STREAMED : null;
    }

    public static boolean areNonNull(List<?> nodes) {
        return nodes instanceof Marked marked && marked.mark.equals(Tags.NON_NULL);
    }

    /** The sort of list that {@code nodes} came from. The JDK's differ in what they throw, and when. */
    public static List<?> list(@Nullable Object[] items, List<?> nodes) {
        if (!(nodes instanceof Marked marked)) {
            return list(items);
        }
        return switch (marked.mark) {
            case Tags.NON_NULL -> List.of(items);
            case Tags.REPEATED -> Collections.nCopies(items.length, items.length == 0 ? null : items[0]);
            default -> Arrays.stream(items).toList();
        };
    }

    public static List<?> list(@Nullable Object[] items) {
        // Code may rely on sorting the JDK's smallest lists, which does nothing.
        return switch (items.length) {
            case 0 -> Collections.emptyList();
            case 1 -> Collections.singletonList(items[0]);
            default -> Arrays.stream(items).toList();
        };
    }

    /** Takes over {@code items}. */
    public static <E> Set<E> set(Set<E> items, boolean refusesNull) {
        // Asked for a change that changes nothing, the JDK's smallest sets and maps do not throw.
        if (!refusesNull && items.size() <= 1) {
            return items.isEmpty()
                    ? Collections.emptySet()
                    : Collections.singleton(items.iterator().next());
        }
        Set<E> fixed = Collections.unmodifiableSet(items);
        return refusesNull ? new NonNullSet<>(fixed) : new FrozenSet<>(fixed);
    }

    /** Takes over {@code entries}. */
    public static <K, V> Map<K, V> map(Map<K, V> entries, boolean refusesNull) {
        if (!refusesNull && entries.size() <= 1) {
            Map.Entry<K, V> only =
                    entries.isEmpty() ? null : entries.entrySet().iterator().next();
            return only == null ? Collections.emptyMap() : Collections.singletonMap(only.getKey(), only.getValue());
        }
        Map<K, V> fixed = Collections.unmodifiableMap(entries);
        return refusesNull ? new NonNullMap<>(fixed) : new FrozenMap<>(fixed);
    }

    private static boolean refusesNull(Object collection) {
        if (!(collection instanceof List<?> list)) {
            return collection instanceof NonNullSet
                    || collection instanceof NonNullMap
                    || Set.of().getClass().getSuperclass().isInstance(collection)
                    || Map.of().getClass().getSuperclass().isInstance(collection);
        }
        // One class serves both List.of and Stream.toList. Only the first is its own copy, and asking costs an
        // exception.
        boolean holdsNull = false;
        for (int i = 0; i < list.size() && !holdsNull; i++) {
            holdsNull = list.get(i) == null;
        }
        return !holdsNull && (List.copyOf(list) == collection || throwsOnNull(list));
    }

    private static boolean throwsOnNull(List<?> list) {
        try {
            return list.contains(null);
        } catch (NullPointerException refused) {
            return true;
        }
    }

    private static class FrozenSet<E> extends AbstractSet<E> {
        final Set<E> items;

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

    private static class FrozenMap<K, V> extends AbstractMap<K, V> {
        final Map<K, V> entries;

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

    /** Like {@code Set.of}, it also refuses a change that would change nothing. */
    private static final class NonNullSet<E> extends FrozenSet<E> {
        NonNullSet(Set<E> items) {
            super(items);
        }

        @Override
        public boolean contains(Object item) {
            return items.contains(Objects.requireNonNull(item));
        }

        @Override
        public boolean addAll(Collection<? extends E> others) {
            return items.addAll(others);
        }

        @Override
        public boolean retainAll(Collection<?> others) {
            return items.retainAll(others);
        }

        @Override
        public boolean removeIf(Predicate<? super E> filter) {
            return items.removeIf(filter);
        }

        @Override
        public void clear() {
            items.clear();
        }
    }

    /** Like {@code Map.of}, it also refuses a change that would change nothing. */
    private static final class NonNullMap<K, V> extends FrozenMap<K, V> {
        NonNullMap(Map<K, V> entries) {
            super(entries);
        }

        @Override
        public boolean containsKey(Object key) {
            return entries.containsKey(Objects.requireNonNull(key));
        }

        @Override
        public boolean containsValue(Object value) {
            return entries.containsValue(Objects.requireNonNull(value));
        }

        @Override
        public @Nullable V get(Object key) {
            return entries.get(Objects.requireNonNull(key));
        }

        @Override
        public void putAll(Map<? extends K, ? extends V> others) {
            entries.putAll(others);
        }

        @Override
        public V putIfAbsent(K key, V value) {
            return entries.putIfAbsent(key, value);
        }

        @Override
        public boolean remove(Object key, Object value) {
            return entries.remove(key, value);
        }

        @Override
        public V replace(K key, V value) {
            return entries.replace(key, value);
        }

        @Override
        public boolean replace(K key, V oldValue, V newValue) {
            return entries.replace(key, oldValue, newValue);
        }

        @Override
        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
            entries.replaceAll(change);
        }

        @Override
        public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
            return entries.computeIfAbsent(key, make);
        }

        @Override
        public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
            return entries.computeIfPresent(key, change);
        }

        @Override
        public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
            return entries.compute(key, change);
        }
    }
}
