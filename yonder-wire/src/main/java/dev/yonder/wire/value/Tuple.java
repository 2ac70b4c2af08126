package dev.yonder.wire.value;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fixed sequence that the format keeps distinct from a list. Items may be null; arrays compare by content. */
public final class Tuple {
    private final @Nullable Object[] items;

    private Tuple(@Nullable Object[] items) {
        this.items = items;
    }

    /** Returns a tuple of these items. */
    public static Tuple of(@Nullable Object... items) {
        return new Tuple(Arrays.copyOf(items, items.length, Object[].class));
    }

    /** Returns a tuple of the list's present items. */
    public static Tuple copyOf(List<?> items) {
        return new Tuple(items.toArray());
    }

    /** Returns the number of items. */
    public int size() {
        return items.length;
    }

    /** Returns the item at this index. */
    public @Nullable Object get(int index) {
        return items[index];
    }

    /** Returns the items as a list that cannot be changed. */
    public List<@Nullable Object> toList() {
        return Collections.unmodifiableList(Arrays.asList(items));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuple tuple && Arrays.deepEquals(items, tuple.items);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(items);
    }

    @Override
    public String toString() {
        String list = Arrays.deepToString(items);
        return "(" + list.substring(1, list.length() - 1) + (items.length == 1 ? ",)" : ")");
    }
}
