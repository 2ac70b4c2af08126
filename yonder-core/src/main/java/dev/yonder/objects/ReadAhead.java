package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.thrown.Throwables;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.value.Tagged;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over a peer's {@link Cursor} in growing batches. Before its thread makes any call that could change the
 * collection, it settles: it drops the rest of its batch and has the cursor go back, so that the collection's own
 * iterator decides what that change means. It also settles once another thread here has written to a collection.
 */
sealed class ReadAhead implements Iterator<@Nullable Object> {
    private static final int FIRST_BATCH = 16;
    private static final int GROWTH = 3;
    private static final int MAX_OPEN = 16;

    /** Going back costs the owner a step for each element so far, and about this many steps cost one round trip. */
    private static final int STEPS_PER_ROUND_TRIP = 1024;

    private static final JavaType BOOLEAN = JavaType.of(boolean.class);
    private static final JavaType VOID = JavaType.of(void.class);

    private static final ThreadLocal<Queue<WeakReference<ReadAhead>>> UNSETTLED =
            ThreadLocal.withInitial(ArrayDeque::new);

    /** Spares programs that never read ahead the thread-local. A thread always sees its own write. */
    private static boolean everUsed;

    /** An entry's key and value. The value holds while nothing else happens on the connection, and not for long. */
    record Preview(@Nullable Object key, @Nullable Object value, int activity, long nanoTime) {
        private static final long LIFE = TimeUnit.SECONDS.toNanos(1);

        boolean isFresh(Session session) {
            return activity == session.activity.get() && System.nanoTime() - nanoTime < LIFE;
        }
    }

    final Stub cursor;
    final JavaType element;

    private final boolean weak;
    private Unboxer unboxer;
    private List<?> items = List.of();
    private @Nullable List<?> previews;
    private int consumed;

    /** Whether anything follows the batch; null if that has to be asked. */
    private @Nullable Boolean more;

    private long position;
    private long streak;
    private int writesSeen;
    private int activitySeen;
    private boolean disturbed;
    private boolean removable;
    private @Nullable Thread registeredWith;

    /** Why its place was lost, if it was. That fails the iterator, and not the unrelated call that settled it. */
    private @Nullable YonderException lost;

    private ReadAhead(Stub source, @Nullable Integer start, JavaType element) {
        this.element = element;
        this.writesSeen = source.target.session.collectionWrites.get();
        RemoteCall call = source.newCall(source.target.type.name + ".iterator")
                .argument(start, JavaType.OBJECT)
                .argument(FIRST_BATCH, JavaType.OBJECT);
        List<?> opened = Expect.list(call.callRaw(Requests.ITERATE), 3);
        this.cursor = new Stub(Expect.as(Import.class, opened.get(0)), null, source.timeout);
        this.weak = Expect.as(Boolean.class, opened.get(1));
        this.unboxer = call.unboxer();
        accept(opened.get(2));
    }

    static ReadAhead of(Stub collection, JavaType element) {
        return new ReadAhead(collection, null, element);
    }

    static ReadAhead ofIterator(Stub iterator) {
        JavaType type = iterator.binding == null ? null : iterator.binding.view.typeThatIs(Iterator.class);
        return of(iterator, type == null ? JavaType.ANY : type.argumentOf(Iterator.class, 0));
    }

    /** Settles every iterator that this thread has read ahead with. */
    static void settleAll() {
        if (!everUsed) {
            return;
        }
        Queue<WeakReference<ReadAhead>> open = UNSETTLED.get();
        while (!open.isEmpty()) {
            settle(open.remove());
        }
    }

    private static void settle(WeakReference<ReadAhead> reference) {
        ReadAhead iterator = reference.get();
        // One that another thread has taken over is that thread's to settle.
        if (iterator != null && iterator.registeredWith == Thread.currentThread()) {
            iterator.registeredWith = null;
            try {
                iterator.settle();
            } catch (YonderException itsOwnFailure) {
                iterator.lost = itsOwnFailure;
            }
        }
    }

    @Override
    public boolean hasNext() {
        refresh();
        if (consumed < items.size()) {
            return true;
        }
        if (more == null) {
            more = Boolean.TRUE.equals(newCall("hasNext").call("hasNext", BOOLEAN));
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
            Throwable thrown = Expect.as(Throwable.class, unbox(tagged.value(), JavaType.of(Throwable.class)));
            Throwables.joinTraces(thrown, cursor.target.session.link.peer());
            throw Exceptions.<RuntimeException>rethrow(thrown);
        }
        removable = true;
        Object item = unbox(node, element);
        if (item != null && previews != null && previews.get(index) != null) {
            attachPreview(item, previews.get(index));
        }
        return item;
    }

    @Override
    public void remove() {
        if (!weak) {
            forward("remove").call("remove", VOID);
        } else if (!removable) {
            throw new IllegalStateException();
        } else {
            cursor.newLoudCall("Iterator.remove")
                    .argument(consumed, JavaType.OBJECT)
                    .call(Requests.REMOVE, VOID);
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
                finishAtOwner(action, Traversal.entryAction(element));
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
        cursor.newLoudCall("Iterator.forEachRemaining")
                .argument(used, JavaType.OBJECT)
                .argument(action, type)
                .argument(type.raw() == BiConsumer.class, JavaType.OBJECT)
                .call(Requests.EACH, VOID);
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

    /** Starts a call to the real iterator, which is then where this one is. */
    final RemoteCall forward(String method) {
        refresh();
        settle();
        return cursor.newLoudCall("Iterator." + method);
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
            take(isWorthIt ? (int) Math.min(Traversal.LONGEST_BATCH, Math.max(1, GROWTH * streak)) : 1);
        }
    }

    private void settle() {
        int used = consumed;
        boolean isAhead = used < items.size();
        dropBatch();
        if (isAhead) {
            newCall("next").argument(used, JavaType.OBJECT).call(Requests.REWIND, VOID);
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
            throw Exceptions.in("the iterator has lost its place", lost);
        }
        if (weak) {
            return;
        }
        int writes = cursor.target.session.collectionWrites.get();
        if (writes != writesSeen) {
            writesSeen = writes;
            settle();
        }
        if (registeredWith != Thread.currentThread()) {
            register();
        }
    }

    private void register() {
        everUsed = true;
        Queue<WeakReference<ReadAhead>> open = UNSETTLED.get();
        if (open.size() == MAX_OPEN) {
            settle(open.remove());
        }
        open.add(new WeakReference<>(this));
        registeredWith = Thread.currentThread();
    }

    private void take(int count) {
        RemoteCall call = newCall("next").argument(count, JavaType.OBJECT);
        try {
            Object batch = call.callRaw(Requests.TAKE);
            unboxer = call.unboxer();
            accept(batch);
        } catch (YonderException e) {
            // The cursor may have moved past elements that never arrived.
            lost = e.mayHaveRun() ? e : null;
            throw e;
        }
    }

    private void accept(@Nullable Object node) {
        List<?> batch = Expect.list(node, 3);
        items = Expect.list(batch.get(0));
        previews = batch.get(1) == null ? null : Expect.list(batch.get(1));
        more = Expect.as(Boolean.class, batch.get(2));
        consumed = 0;
        activitySeen = cursor.target.session.activity.get();
        if (!weak && registeredWith != Thread.currentThread()) {
            register();
        }
    }

    private void attachPreview(Object entry, @Nullable Object node) {
        Stub stub = Stub.of(entry);
        try {
            if (stub != null && unboxer.unbox(node, element) instanceof Map.Entry<?, ?> parts) {
                stub.preview = new Preview(parts.getKey(), parts.getValue(), activitySeen, System.nanoTime());
            }
        } catch (RefusedException onlyIfAskedFor) {
            // The entry's own methods will say so.
        }
    }

    private @Nullable Object unbox(@Nullable Object node, JavaType type) {
        try {
            return unboxer.unbox(node, type);
        } catch (RuntimeException e) {
            throw Exceptions.refusal("Iterator.next ran, but its result cannot be used", e, true);
        }
    }

    private RemoteCall newCall(String method) {
        return cursor.newCall("Iterator." + method);
    }

    /** The same for a list, whose iterator's other methods go to the real one. */
    static final class OfList extends ReadAhead implements ListIterator<@Nullable Object> {
        private static final JavaType INT = JavaType.of(int.class);

        OfList(Stub list, int start, JavaType element) {
            super(list, start, element);
        }

        @Override
        public boolean hasPrevious() {
            return Boolean.TRUE.equals(forward("hasPrevious").call("hasPrevious", BOOLEAN));
        }

        @Override
        public @Nullable Object previous() {
            return forward("previous").call("previous", element);
        }

        @Override
        public int nextIndex() {
            return (Integer) Objects.requireNonNull(forward("nextIndex").call("nextIndex", INT));
        }

        @Override
        public int previousIndex() {
            return nextIndex() - 1;
        }

        @Override
        public void set(@Nullable Object item) {
            forward("set").argument(item, element).call("set", VOID);
        }

        @Override
        public void add(@Nullable Object item) {
            forward("add").argument(item, element).call("add", VOID);
        }
    }
}
