package dev.yonder.objects.convert;

import dev.yonder.objects.changes.Lent;
import dev.yonder.objects.types.JavaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A list, set or dict that is an argument, as the callee's end sees it. Its change names the items that the caller
 * sent by their positions, so that the caller finds its own objects in a list that was sorted.
 */
public final class CollectionLoan {
    private static final int NEW = -1;

    private final Long slot;
    private final JavaType declared;
    private final @Nullable Lent lent;
    private final Object collection;
    /** Keys and values alternate in these. A sorted or hashed collection starts in another order than was sent. */
    private final @Nullable Object[] sent;

    private final @Nullable Object[] pristine;

    /** Lends a copy of {@code contents}, of which the caller sent {@code count} items, duplicates included. */
    public CollectionLoan(Long slot, Object contents, long count, JavaType declared) {
        this.slot = slot;
        this.declared = declared;
        this.lent = declared.raw().isInstance(contents) ? new Lent(contents) : null;
        this.collection = lent != null ? lent.collection() : ConcreteCollections.of(contents, declared);
        this.pristine = itemsOf(collection);
        if (count != ConcreteCollections.sizeOf(contents)) {
            this.sent = new Object[0];
        } else {
            this.sent = lent != null ? pristine : itemsOf(contents);
        }
    }

    public Object collection() {
        return collection;
    }

    public void end() {
        if (lent != null) {
            lent.end();
        }
    }

    /** Ends the loan, and returns {@code [slot, null, new items, positions, null]}; null if nothing has changed. */
    public @Nullable List<@Nullable Object> change(BiFunction<@Nullable Object, JavaType, @Nullable Object> box) {
        end();
        @Nullable Object[] now = itemsOf(collection);
        if (Arrays.equals(now, pristine, (one, other) -> isSame(one, other) ? 0 : 1)) {
            return null;
        }
        IdentityHashMap<@Nullable Object, Integer> origins = new IdentityHashMap<>(sent.length);
        for (int i = 0; i < sent.length; i++) {
            origins.putIfAbsent(sent[i], i);
        }
        List<JavaType> types =
                collection instanceof Map ? List.of(declared.key(), declared.value()) : List.of(declared.element());
        List<@Nullable Object> added = new ArrayList<>();
        int[] positions = new int[now.length];
        for (int i = 0; i < now.length; i++) {
            positions[i] = i < sent.length && isSame(now[i], sent[i]) ? i : origins.getOrDefault(now[i], NEW);
            if (positions[i] == NEW) {
                added.add(box.apply(now[i], types.get(i % types.size())));
            }
        }
        return Arrays.asList(slot, null, added, positions, null);
    }

    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return one == other;
    }

    private static @Nullable Object[] itemsOf(Object collection) {
        return (collection instanceof Map<?, ?> map ? ConcreteCollections.itemsOf(map) : (Collection<?>) collection)
                .toArray();
    }
}
