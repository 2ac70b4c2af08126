package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.CollectionTypes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the operations on cursors. They grant what the methods that they stand for would, and no more. */
final class CursorOperations {
    private static final long HEAVIEST_BATCH = 4 << 20;

    private CursorOperations() {}

    static void serve(ServedCall served, Export export, String operation) throws InvocationTargetException {
        View view = export.exposure.view();
        List<?> arguments = served.arguments();
        if (operation.equals(Operations.ITERATE)) {
            open(served, export.target, view, Expect.list(arguments, 2));
        } else if (operation.equals(Operations.CHARACTERISTICS)) {
            require(view, "spliterator()");
            int characteristics = attempt(() -> characteristics(Expect.as(Collection.class, export.target)));
            served.reply(boxer -> characteristics);
        } else {
            Cursor cursor = Expect.as(Cursor.class, export.target);
            int count = Expect.index(Expect.list(arguments, 1).get(0), Operations.LONGEST_BATCH + 1);
            if (operation.equals(Operations.TAKE)) {
                Operation next = require(view, "next()");
                boolean readOnly = view.find("remove()") == null;
                served.reply(boxer -> batch(served, boxer, cursor, count, true, next.result(), readOnly));
            } else if (operation.equals(Operations.EACH)) {
                each(served, cursor, count, require(view, "next()").result(), Expect.list(arguments, 3));
            } else {
                boolean removes = operation.equals(Operations.REMOVE);
                require(view, removes ? "remove()" : "next()");
                attempt(() -> {
                    if (removes) {
                        cursor.removeBehind(count);
                    } else {
                        cursor.rewind(count);
                    }
                    return cursor;
                });
                served.reply(boxer -> null);
            }
        }
    }

    /** Takes {@code [items used, action, whether it takes keys and values]}, and calls the action for the rest. */
    @SuppressWarnings("unchecked") // The action is unboxed as taking the cursor's elements.
    private static void each(ServedCall served, Cursor cursor, int used, JavaType element, List<?> arguments)
            throws InvocationTargetException {
        boolean takesEntries = Expect.as(Boolean.class, arguments.get(2));
        if (takesEntries != (element.raw() == Map.Entry.class)) {
            // An entry itself would show setValue, which a map that is only read must not.
            throw new RefusedException("the action must take keys and values exactly if the elements are entries");
        }
        Object action = Objects.requireNonNull(Unboxer.ofValues(served.context.marshaller(), /* byName= */ false)
                .unbox(
                        arguments.get(1),
                        takesEntries ? CollectionTypes.entryAction(element) : JavaType.of(Consumer.class, element)));
        served.hasRun = true;
        attempt(() -> {
            cursor.forEachAfter(
                    used,
                    takesEntries
                            ? CollectionTypes.onEntries((BiConsumer<@Nullable Object, @Nullable Object>) action)
                            : (Consumer<@Nullable Object>) action);
            return cursor;
        });
        served.reply(boxer -> null);
    }

    /** Takes {@code [list index or null, count]}, and answers {@code [cursor, weak, batch]}. */
    private static void open(ServedCall served, Object source, View view, List<?> arguments)
            throws InvocationTargetException {
        Object start = arguments.get(0);
        int count = Expect.index(arguments.get(1), Operations.LONGEST_BATCH + 1);
        JavaType type;
        boolean readOnly;
        Cursor cursor;
        if (source instanceof Collection<?> collection) {
            Operation opener = require(view, start == null ? "iterator()" : "listIterator(int)");
            type = opener.result();
            readOnly = opener.returnsReadOnlyWindow();
            int index = start == null ? 0 : Math.toIntExact(Expect.integer(start));
            cursor = new Cursor(
                    source,
                    attempt(() ->
                            source instanceof List<?> list && (start != null || Traits.iteratesAsList(list.getClass()))
                                    ? list.listIterator(index)
                                    : collection.iterator()));
        } else {
            type = JavaType.of(Iterator.class, require(view, "next()").result());
            readOnly = view.find("remove()") == null;
            cursor = new Cursor(source, Expect.as(Iterator.class, source));
        }
        JavaType element = type.argumentOf(Iterator.class, 0);
        // Whatever the collection calls its iterator, the cursor is only the JDK's interface.
        JavaType shown = JavaType.of(start == null ? Iterator.class : ListIterator.class, element);
        served.reply(boxer -> {
            Tagged reference = (readOnly ? boxer.showing(Boxer.Reach.READING) : boxer).export(cursor, shown);
            return List.of(reference, cursor.isWeak(), batch(served, boxer, cursor, count, false, element, readOnly));
        });
    }

    /**
     * Returns {@code [items, previews, more]}. A failure is the last item, so that the holder meets it where a loop
     * would. With {@code forced}, the first {@code next} is called even at the end, for its exception.
     */
    private static List<?> batch(
            ServedCall served,
            Boxer boxer,
            Cursor cursor,
            int wanted,
            boolean forced,
            JavaType element,
            boolean readOnly) {
        boolean areEntries = element.raw() == Map.Entry.class;
        long heaviest =
                Math.min(HEAVIEST_BATCH, served.context.marshaller().dialect().maxFrameSize() / 8);
        List<@Nullable Object> items = new ArrayList<>();
        List<@Nullable Object> previews = areEntries ? new ArrayList<>() : null;
        Boxer ofElements = readOnly && areEntries ? boxer.showing(Boxer.Reach.READING) : boxer;
        int limit = cursor.startBatch(wanted);
        boolean more = true;
        int mark = boxer.mark();
        try {
            more = forced || cursor.hasNext();
            while (more && items.size() < limit && boxer.weight() < heaviest) {
                Object item = cursor.next();
                Object node = boxElement(ofElements, item, element);
                if (previews != null) {
                    previews.add(preview(boxer, node, item, element));
                }
                items.add(node);
                mark = boxer.mark();
                more = cursor.hasNext();
            }
        } catch (RuntimeException e) {
            boxer.undo(mark);
            items.add(new Tagged(Tags.RAISED, boxer.box(e, Exceptions.TYPE)));
        }
        return Arrays.asList(items, previews, more);
    }

    private static @Nullable Object boxElement(Boxer boxer, @Nullable Object item, JavaType element) {
        try {
            return boxer.box(item, element);
        } catch (RuntimeException e) {
            throw CallFailures.refusal("an element cannot be sent", e, true);
        }
    }

    /** The key and value of an entry that is sent as a reference; null if they have to be asked for. */
    private static @Nullable Object preview(
            Boxer boxer, @Nullable Object node, @Nullable Object item, JavaType element) {
        if (!(item instanceof Map.Entry<?, ?> entry
                && node instanceof Tagged tagged
                && tagged.tag().equals(Tags.REF))) {
            return null;
        }
        int mark = boxer.mark();
        try {
            return boxer.entry(entry, element);
        } catch (RefusedException onlyIfAskedFor) {
            boxer.undo(mark);
            return null;
        }
    }

    /** A comparator does not come along, so a collection is only said to be sorted in natural order. */
    private static int characteristics(Collection<?> collection) {
        Spliterator<?> own = collection.spliterator();
        boolean ownOrder = own.hasCharacteristics(Spliterator.SORTED) && own.getComparator() != null;
        return ownOrder ? own.characteristics() & ~Spliterator.SORTED : own.characteristics();
    }

    private static Operation require(View view, String signature) {
        Operation operation = view.find(signature);
        if (operation == null) {
            throw new RefusedException(view.name() + " has no method " + signature);
        }
        return operation;
    }

    static <T> T attempt(Supplier<T> userCode) throws InvocationTargetException {
        try {
            return userCode.get();
        } catch (Throwable e) {
            throw new InvocationTargetException(e);
        }
    }
}
