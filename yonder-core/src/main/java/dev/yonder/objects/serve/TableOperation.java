package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.tables.ColumnWriter;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Reads many values from many objects in one request, and answers with them by columns. */
final class TableOperation {
    private static final long HEAVIEST_BATCH = 32 << 20;

    private final ServedCall served;
    private final Boxer boxer;
    private final ShownMembers members;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final boolean isChosen;
    private final long heaviest;
    private long weight;
    private int count;

    private record Field(@Nullable RowPath path, ColumnWriter column) {}

    private TableOperation(ServedCall served, Boxer boxer, @Nullable Object chosen) {
        this.served = served;
        this.boxer = boxer;
        this.members = new ShownMembers(
                boxer, served.context.marshaller().types.options.trustsPeers());
        this.heaviest =
                Math.min(HEAVIEST_BATCH, served.context.marshaller().dialect().maxFrameSize() / 8);
        this.isChosen = chosen != null;
        for (Object node : chosen == null ? List.of() : Expect.list(chosen)) {
            List<?> column = Expect.list(unlent(node), 1);
            addField(
                    Expect.string(column.get(0)),
                    column.stream().skip(1).map(TableOperation::unlent).toList());
        }
    }

    /** Takes {@code [columns, rows]}, and answers {@code [count, columns, rest]}. docs/protocol.md has the details. */
    static void serve(ServedCall served, Export source) {
        List<?> arguments = Expect.list(served.arguments(), 2);
        Object columns = unlent(arguments.get(0));
        Object rows = unlent(arguments.get(1));
        served.hasRun = true;
        served.reply(boxer -> {
            try {
                return new TableOperation(served, boxer, columns).read(source, rows);
            } catch (InvocationTargetException e) {
                throw e;
            } catch (ReflectiveOperationException e) {
                throw new RefusedException(e.toString(), e, true);
            }
        });
    }

    /** A peer without Java's types lends every list that it sends. */
    private static @Nullable Object unlent(@Nullable Object node) {
        if (node instanceof Tagged tagged
                && (tagged.tag().equals(Tags.ARRAY) || tagged.tag().equals(Tags.SHARED))) {
            List<?> parts = Expect.list(tagged.value(), 2);
            return unlent(parts.get(parts.size() - 1));
        }
        return node;
    }

    private List<?> read(Export source, @Nullable Object rows) throws ReflectiveOperationException {
        View view = source.exposure.view();
        if (rows instanceof String advance) {
            return readCursor(source.target, view, advance);
        } else if (rows instanceof Map<?, ?> call) {
            return readResult(source.target, view, Expect.list(unlent(call.get("call"))));
        } else if (rows != null) {
            return readListed(Expect.list(rows));
        } else if (source.target instanceof Map<?, ?> map && !isChosen) {
            return readColumns(map, view);
        }
        boolean isIterator = source.target instanceof Iterator;
        Operation opener = view.find(isIterator ? "next()" : "iterator()");
        if (opener == null
                || !(isIterator || source.target instanceof Iterable || source.target instanceof BaseStream)) {
            throw new RefusedException(view.name() + " is no collection, iterator or stream of rows; for a cursor, name"
                    + " the method that moves it on, as in advance=\"next\"");
        }
        JavaType type = isIterator ? opener.result() : opener.result().argumentOf(Iterator.class, 0);
        // An entry would show setValue, which a map that is only read must not.
        boolean isReadOnly = isIterator ? view.find("remove()") == null : opener.returnsReadOnlyWindow();
        ShownMembers ofRows = isReadOnly && type.raw() == Map.Entry.class ? members.reading() : members;
        return readAll(CursorOperations.attempt(() -> iteratorOf(source.target)), type, ofRows, isReadOnly, isIterator);
    }

    /** A list that cannot change would cross as a copy, of which the peer would first make objects. */
    private List<?> readResult(Object target, View view, List<?> call) throws ReflectiveOperationException {
        RowPath path = new RowPath(served, members, List.of(call));
        Object result = path.read(target, JavaType.OBJECT, view);
        return result instanceof List<?> list && boxer.kindOf(list) == Kind.FROZEN_LIST
                ? readAll(list.iterator(), path.type.element(), members, true, false)
                : Arrays.asList(null, null, boxer.box(result, path.type));
    }

    private List<?> readAll(
            Iterator<?> iterator, JavaType type, ShownMembers ofRows, boolean isReadOnly, boolean isTarget)
            throws ReflectiveOperationException {
        while (hasRoom()) {
            if (!CursorOperations.attempt(iterator::hasNext)) {
                if (count == 0 && !isChosen) {
                    DefaultColumns.ofRecord(type)
                            .forEach((name, component) ->
                                    addField(name, List.of(name)).expect(component));
                }
                return answer(null);
            }
            Object row = CursorOperations.attempt(iterator::next);
            add(row, type, row == null ? null : ofRows.of(row, type));
        }
        Boxer ofRest = isReadOnly ? boxer.showing(Boxer.Reach.READING) : boxer;
        return answer(isTarget ? true : ofRest.export(iterator, JavaType.of(Iterator.class, type)));
    }

    private static Iterator<?> iteratorOf(Object source) {
        if (source instanceof Iterator<?> iterator) {
            return iterator;
        }
        return source instanceof Iterable<?> items ? items.iterator() : ((BaseStream<?, ?>) source).iterator();
    }

    /** The source is itself the row, and a method moves it on. */
    private List<?> readCursor(Object cursor, View view, String advance) throws ReflectiveOperationException {
        RowPath next = new RowPath(served, members, List.of(List.of(advance)));
        while (hasRoom()) {
            if (!(next.read(cursor, JavaType.OBJECT, view) instanceof Boolean hasRow)) {
                throw new RefusedException(PeerText.printable(advance) + "() does not return whether there is a row");
            } else if (!hasRow) {
                return answer(null);
            }
            add(cursor, JavaType.OBJECT, view);
        }
        return answer(true);
    }

    private List<?> readListed(List<?> rows) throws ReflectiveOperationException {
        while (count < rows.size() && hasRoom()) {
            Object node = rows.get(count);
            Export row =
                    node == null ? null : Expect.as(Export.Returned.class, node).export();
            if (node != null && row == null) {
                throw new RefusedException("row " + count + " was released, or was never sent on this connection");
            }
            add(row == null ? null : row.target, JavaType.OBJECT, row == null ? null : row.exposure.view());
        }
        return answer(count < rows.size() ? true : null);
    }

    private List<?> readColumns(Map<?, ?> map, View view) {
        JavaType shown = view.typeThatIs(Map.class);
        if (shown == null) {
            throw new RefusedException(view.name() + " has no method entrySet()");
        }
        List<Object> columns = new ArrayList<>();
        map.forEach((key, items) -> {
            if (!(key instanceof String || key instanceof Number || key instanceof Enum)) {
                throw new RefusedException("a map of columns needs names for its keys; for its rows, pass entrySet()");
            }
            columns.add(
                    column(key instanceof Enum<?> constant ? constant.name() : key.toString(), items, shown.value()));
        });
        return Arrays.asList(null, columns, null);
    }

    private Object column(String name, @Nullable Object items, JavaType declared) {
        Collection<?> cells = items instanceof Object[] array
                ? Arrays.asList(array)
                : items instanceof Collection<?> collection ? collection : null;
        if (cells != null) {
            ColumnWriter column = new ColumnWriter(name, boxer::box);
            JavaType type = items instanceof Object[] ? declared.component() : declared.element();
            cells.forEach(cell -> column.add(cell, type));
            return column.toWire();
        } else if (items instanceof NdArray
                || (items != null && items.getClass().isArray())) {
            return ColumnWriter.ofNumbers(name, items instanceof NdArray array ? array : NdArray.wrapArray(items));
        }
        throw new RefusedException("the map's value for " + PeerText.printable(name)
                + " is no array or collection; for a row for each entry, pass entrySet()");
    }

    private boolean hasRoom() {
        return weight + boxer.weight() < heaviest;
    }

    private void add(@Nullable Object row, JavaType type, @Nullable View view) throws ReflectiveOperationException {
        if (!isChosen && row != null && (fields.isEmpty() || DefaultColumns.varyWithRow(row))) {
            DefaultColumns.of(row, type, view, members).forEach(this::addField);
        }
        for (Field field : fields.values()) {
            RowPath path = field.path;
            weight += path == null
                    ? field.column.add(row, type)
                    : field.column.add(path.read(row, type, view), path.type);
        }
        weight++;
        count++;
    }

    private ColumnWriter addField(String name, List<?> steps) {
        return fields.computeIfAbsent(name, first -> {
                    ColumnWriter column = new ColumnWriter(name, boxer::box);
                    for (int row = 0; row < count; row++) {
                        weight += column.add(null, JavaType.OBJECT);
                    }
                    return new Field(steps.isEmpty() ? null : new RowPath(served, members, steps), column);
                })
                .column;
    }

    private List<?> answer(@Nullable Object rest) {
        return Arrays.asList(
                count,
                fields.values().stream().map(field -> field.column.toWire()).toList(),
                rest);
    }
}
