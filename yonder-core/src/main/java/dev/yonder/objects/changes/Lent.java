package dev.yonder.objects.changes;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The copy of a peer's list, set or map, which can change while the call that it came with lasts. A later change could
 * not reach the original, and so throws.
 */
public final class Lent {
    private final Object collection;
    private volatile boolean hasEnded;

    /** Copies a {@code List}, a {@code Set} or a {@code Map}. */
    public Lent(Object contents) {
        if (contents instanceof Map<?, ?> map) {
            collection = new LentMap(new LinkedHashMap<>(map));
        } else if (contents instanceof Set<?> set) {
            collection = new LentSet(new LinkedHashSet<>(set));
        } else {
            collection = new LentList(new ArrayList<>((List<?>) contents));
        }
    }

    public Object collection() {
        return collection;
    }

    public void end() {
        hasEnded = true;
    }

    /** Returns {@code contents}, if they may still be changed. */
    private <T> T changing(T contents) {
        if (hasEnded) {
            throw new UnsupportedOperationException(
                    "this is a copy of Python's list, set or dict, which can change only during the call that it is an"
                            + " argument of; pass or return a Java collection, such as jvm.java.util.ArrayList(items)");
        }
        return contents;
    }

    private <E extends @Nullable Object> Iterator<E> guard(Iterator<E> items, UnaryOperator<E> wrap) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return items.hasNext();
            }

            @Override
            public E next() {
                return wrap.apply(items.next());
            }

            @Override
            public void remove() {
                changing(items).remove();
            }
        };
    }

    private final class LentList extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {
        private final List<@Nullable Object> items;

        LentList(List<@Nullable Object> items) {
            this.items = items;
        }

        @Override
        public @Nullable Object get(int index) {
            return items.get(index);
        }

        @Override
        public int size() {
            return items.size();
        }

        @Override
        public @Nullable Object set(int index, @Nullable Object item) {
            return changing(items).set(index, item);
        }

        @Override
        public void add(int index, @Nullable Object item) {
            resizing().add(index, item);
        }

        @Override
        public boolean addAll(int index, Collection<?> others) {
            return resizing().addAll(index, others);
        }

        @Override
        public boolean addAll(Collection<?> others) {
            return resizing().addAll(others);
        }

        @Override
        public @Nullable Object remove(int index) {
            return resizing().remove(index);
        }

        @Override
        protected void removeRange(int from, int to) {
            resizing().subList(from, to).clear();
        }

        @Override
        public boolean removeIf(Predicate<? super @Nullable Object> filter) {
            return resizing().removeIf(filter);
        }

        @Override
        public boolean removeAll(Collection<?> others) {
            return resizing().removeAll(others);
        }

        @Override
        public boolean retainAll(Collection<?> others) {
            return resizing().retainAll(others);
        }

        @Override
        public void sort(@Nullable Comparator<? super @Nullable Object> order) {
            // Code may rely on sorting the JDK's smallest lists, which does nothing.
            if (items.size() > 1) {
                changing(items).sort(order);
            }
        }

        private List<@Nullable Object> resizing() {
            List<@Nullable Object> changing = changing(items);
            modCount++;
            return changing;
        }

        private Object writeReplace() {
            return items;
        }
    }

    private final class LentSet extends AbstractSet<@Nullable Object> implements Serializable {
        private final Set<@Nullable Object> items;

        LentSet(Set<@Nullable Object> items) {
            this.items = items;
        }

        @Override
        public Iterator<@Nullable Object> iterator() {
            return guard(items.iterator(), item -> item);
        }

        @Override
        public int size() {
            return items.size();
        }

        @Override
        public Spliterator<@Nullable Object> spliterator() {
            return items.spliterator();
        }

        @Override
        public boolean contains(@Nullable Object item) {
            return items.contains(item);
        }

        @Override
        public boolean add(@Nullable Object item) {
            return changing(items).add(item);
        }

        @Override
        public boolean remove(@Nullable Object item) {
            return changing(items).remove(item);
        }

        private Object writeReplace() {
            return items;
        }
    }

    private final class LentMap extends AbstractMap<@Nullable Object, @Nullable Object> implements Serializable {
        private final Map<@Nullable Object, @Nullable Object> entries;

        LentMap(Map<@Nullable Object, @Nullable Object> entries) {
            this.entries = entries;
        }

        @Override
        public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
                    return guard(entries.entrySet().iterator(), LentMap.this::writingThrough);
                }

                @Override
                public int size() {
                    return entries.size();
                }

                @Override
                public boolean contains(@Nullable Object entry) {
                    return entries.entrySet().contains(entry);
                }
            };
        }

        @Override
        public boolean containsKey(@Nullable Object key) {
            return entries.containsKey(key);
        }

        @Override
        public @Nullable Object get(@Nullable Object key) {
            return entries.get(key);
        }

        @Override
        public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
            return changing(entries).put(key, value);
        }

        @Override
        public @Nullable Object remove(@Nullable Object key) {
            return changing(entries).remove(key);
        }

        private Entry<@Nullable Object, @Nullable Object> writingThrough(
                Entry<@Nullable Object, @Nullable Object> entry) {
            return new SimpleEntry<>(entry) {
                @Override
                public @Nullable Object setValue(@Nullable Object value) {
                    changing(entry).setValue(value);
                    return super.setValue(value);
                }
            };
        }

        private Object writeReplace() {
            return entries;
        }
    }
}
