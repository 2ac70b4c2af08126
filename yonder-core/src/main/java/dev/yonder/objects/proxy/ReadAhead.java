package dev.yonder.objects.proxy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.marshal.CopyBack;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.CollectionTypes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over a peer's {@link Cursor} in growing batches. Before its thread makes any call that could change the
 * collection, it settles: it drops the rest of its batch and has the cursor go back, so that the collection's own
 * iterator decides what that change means. It also settles once another thread here has written to a collection.
 */
sealed class ReadAhead implements Iterator<@Nullable Object>, CallOrder.Prefetch {
    private static final int FIRST_BATCH = 16;
    private static final int GROWTH = 3;

    /** Going back costs the owner a step for each element so far, and about this many steps cost one round trip. */
    private static final int STEPS_PER_ROUND_TRIP = 1024;

    private static final JavaType BOOLEAN = JavaType.of(boolean.class);
    private static final JavaType VOID = JavaType.of(void.class);
    private static final RemoteMethod TAKE = method("next", Operations.TAKE, Effect.READS, JavaType.ANY);

    /** An entry's key and value. The value holds while nothing else happens on the connection, and not for long. */
    record Preview(@Nullable Object key, @Nullable Object value, int activity, long nanoTime) {
        private static final long LIFE = TimeUnit.SECONDS.toNanos(1);

        boolean isFresh(CallOrder order) {
            return activity == order.activity() && System.nanoTime() - nanoTime < LIFE;
        }
    }

    final JavaType element;
    private final Callee cursor;
    private final CallOrder order;

    private final RemoteMethod next;
    private final boolean weak;
    private @Nullable Unboxer unboxer;
    private List<?> items = List.of();
    private @Nullable List<?> previews;
    private int consumed;

    /** Whether anything follows the batch; null if that has to be asked. */
    private @Nullable Boolean more;

    private long position;
    private long streak;
    private int changesSeen;
    private int activitySeen;
    private boolean disturbed;
    private boolean removable;
    private @Nullable Thread registeredWith;

    /** Why its place was lost, if it was. That fails the iterator, and not the unrelated call that settled it. */
    private @Nullable YonderException lost;

    private ReadAhead(Callee source, @Nullable Integer start, JavaType element) {
        this.element = element;
        this.next = method("next", "next", Effect.READS, element);
        this.order = source.pipeline().order;
        this.changesSeen = order.collectionChanges();
        RemoteMethod iterate = RemoteMethod.of(
                source.target().type.name + ".iterator", Operations.ITERATE, Effect.READS, JavaType.ANY);
        List<?> opened = Expect.list(fetch(source, iterate, start, FIRST_BATCH), 3);
        this.cursor = source.withTarget(Expect.as(Import.class, opened.get(0)));
        this.weak = Expect.as(Boolean.class, opened.get(1));
        accept(opened.get(2));
    }

    static ReadAhead of(Callee collection, JavaType element) {
        return new ReadAhead(collection, null, element);
    }

    static ReadAhead ofIterator(Stub iterator) {
        JavaType type = iterator.binding == null ? null : iterator.binding.view.typeThatIs(Iterator.class);
        return of(iterator.callee, type == null ? JavaType.ANY : type.argumentOf(Iterator.class, 0));
    }

    @Override
    public boolean hasNext() {
        refresh();
        if (consumed < items.size()) {
            return true;
        }
        if (more == null) {
            more = Boolean.TRUE.equals(cursor.call(method("hasNext", "hasNext", Effect.READS, BOOLEAN)));
        }
        return more;
    }

    @Override
    public @Nullable Object next() {
        refresh();
        fill();
        int index = consumed++;
        position++;
        streak++;
        Object node = items.get(index);
        if (node instanceof Tagged tagged && tagged.tag().equals(Tags.RAISED)) {
            more = null;
            throw CallFailures.<RuntimeException>rethrow(Exceptions.thrownBy(
                    Objects.requireNonNull(unboxer),
                    tagged.value(),
                    null,
                    cursor.pipeline().sender.peer()));
        }
        removable = true;
        Object item = next.read(Objects.requireNonNull(unboxer), node);
        if (item != null && previews != null && previews.get(index) != null) {
            attachPreview(item, previews.get(index));
        }
        return item;
    }

    @Override
    public void remove() {
        if (!weak) {
            forward("remove", VOID);
        } else if (!removable) {
            throw new IllegalStateException();
        } else {
            cursor.call(method("remove", Operations.REMOVE, Effect.MAY_CHANGE, VOID), consumed);
            removable = false;
        }
    }

    @Override
    public void forEachRemaining(Consumer<? super @Nullable Object> action) {
        Objects.requireNonNull(action);
        while (fetchNext()) {
            if (element.raw() != Map.Entry.class && nextIsCopied(items)) {
                finishAtOwner(action, JavaType.of(Consumer.class, element));
                return;
            }
            action.accept(next());
        }
    }

    /** The same for an iterator over a map's entries. */
    void forEachEntry(BiConsumer<@Nullable Object, @Nullable Object> action) {
        while (fetchNext()) {
            if (nextIsCopied(items) || (previews != null && nextIsCopied(previews))) {
                finishAtOwner(action, CollectionTypes.entryAction(element));
                return;
            }
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(next());
            action.accept(entry.getKey(), entry.getValue());
        }
    }

    /** Whether the next element holds a copy that an action could change. */
    private boolean nextIsCopied(List<?> nodes) {
        return consumed < nodes.size() && CopyBack.concerns(nodes.get(consumed));
    }

    /** The owner calls {@code action} back for the rest, since only an argument's changes are written back. */
    private void finishAtOwner(Object action, JavaType type) {
        int used = consumed;
        dropBatch();
        RemoteMethod each = method(
                "forEachRemaining", Operations.EACH, Effect.MAY_CHANGE, VOID, JavaType.OBJECT, type, JavaType.OBJECT);
        cursor.call(each, used, action, type.raw() == BiConsumer.class);
    }

    /** Throws if the collection was changed during the loop, as the JDK's {@code forEach} does even at its end. */
    void verifyEnd() {
        if (disturbed && !weak) {
            try {
                next();
            } catch (NoSuchElementException unchanged) {
                // That is the proper end.
            }
        }
    }

    /** Calls the real iterator, which is then where this one is. Only an element can be the argument. */
    @CanIgnoreReturnValue
    final @Nullable Object forward(String name, JavaType result, @Nullable Object... arguments) {
        refresh();
        settle();
        return cursor.call(method(name, name, Effect.MAY_CHANGE, result, element), arguments);
    }

    @Override
    public void handBack() {
        // One that another thread has taken over is that thread's to settle.
        if (registeredWith == Thread.currentThread()) {
            registeredWith = null;
            try {
                settle();
            } catch (YonderException itsOwnFailure) {
                lost = itsOwnFailure;
            }
        }
    }

    private boolean fetchNext() {
        boolean hasNext = hasNext();
        if (hasNext) {
            fill();
        }
        return hasNext;
    }

    private void fill() {
        if (consumed == items.size()) {
            boolean isWorthIt = weak || !disturbed || streak > 1 + position / STEPS_PER_ROUND_TRIP;
            take(isWorthIt ? (int) Math.min(Operations.LONGEST_BATCH, Math.max(1, GROWTH * streak)) : 1);
        }
    }

    private void settle() {
        int used = consumed;
        boolean isAhead = used < items.size();
        dropBatch();
        if (isAhead) {
            cursor.call(method("next", Operations.REWIND, Effect.READS, VOID), used);
        }
    }

    private void dropBatch() {
        more = null;
        streak = 0;
        disturbed = true;
        items = List.of();
        consumed = 0;
    }

    private void refresh() {
        if (lost != null) {
            throw CallFailures.in("the iterator has lost its place", lost);
        }
        if (weak) {
            return;
        }
        int changes = order.collectionChanges();
        if (changes != changesSeen) {
            changesSeen = changes;
            settle();
        }
        if (registeredWith != Thread.currentThread()) {
            register();
        }
    }

    private void register() {
        CallOrder.register(this);
        registeredWith = Thread.currentThread();
    }

    private void take(int count) {
        try {
            accept(fetch(cursor, TAKE, count));
        } catch (YonderException e) {
            // The cursor may have moved past elements that never arrived.
            lost = e.mayHaveRun() ? e : null;
            throw e;
        }
    }

    /** Returns the result as it is on the wire, since each element is unboxed only when the loop gets to it. */
    private @Nullable Object fetch(Callee callee, RemoteMethod method, @Nullable Object... arguments) {
        return callee.pipeline().call(callee.newCall(method, arguments), Call.Kind.BLOCKING, (used, node) -> {
            unboxer = used;
            return node;
        });
    }

    private void accept(@Nullable Object node) {
        List<?> batch = Expect.list(node, 3);
        items = Expect.list(batch.get(0));
        previews = batch.get(1) == null ? null : Expect.list(batch.get(1));
        more = Expect.as(Boolean.class, batch.get(2));
        consumed = 0;
        activitySeen = order.activity();
        if (!weak && registeredWith != Thread.currentThread()) {
            register();
        }
    }

    private void attachPreview(Object entry, @Nullable Object node) {
        Stub stub = Stub.of(entry);
        try {
            if (stub != null && Objects.requireNonNull(unboxer).unbox(node, element) instanceof Map.Entry<?, ?> parts) {
                stub.preview = new Preview(parts.getKey(), parts.getValue(), activitySeen, System.nanoTime());
            }
        } catch (RefusedException onlyIfAskedFor) {
            // The entry's own methods will say so.
        }
    }

    private static RemoteMethod method(
            String name, String selector, Effect effect, JavaType result, JavaType... parameters) {
        return RemoteMethod.of("Iterator." + name, selector, effect, result, parameters);
    }

    /** The same for a list, whose iterator's other methods go to the real one. */
    static final class OfList extends ReadAhead implements ListIterator<@Nullable Object> {
        private static final JavaType INT = JavaType.of(int.class);

        OfList(Callee list, int start, JavaType element) {
            super(list, start, element);
        }

        @Override
        public boolean hasPrevious() {
            return Boolean.TRUE.equals(forward("hasPrevious", BOOLEAN));
        }

        @Override
        public @Nullable Object previous() {
            return forward("previous", element);
        }

        @Override
        public int nextIndex() {
            return (Integer) Objects.requireNonNull(forward("nextIndex", INT));
        }

        @Override
        public int previousIndex() {
            return nextIndex() - 1;
        }

        @Override
        public void set(@Nullable Object item) {
            forward("set", VOID, item);
        }

        @Override
        public void add(@Nullable Object item) {
            forward("add", VOID, item);
        }
    }
}
