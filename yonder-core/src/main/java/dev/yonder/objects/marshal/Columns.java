package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.tables.CellReader;
import dev.yonder.objects.tables.ColumnWriter;
import dev.yonder.objects.tables.Table;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends a run of like records as {@code [schema, count, column...]}. A column of numbers is then one array, which costs
 * a copy where each number would cost a visit.
 */
public final class Columns {
    private static final int SHORTEST_RUN = 8;

    private Columns() {}

    /** Boxes any list: as columns if it is such a run, else item by item. */
    static Object box(Boxer boxer, List<?> items, JavaType element) {
        if (items.size() < SHORTEST_RUN || !isRun(boxer, items, element)) {
            return boxer.boxAll(items, element);
        }
        Object[] records = items.toArray();
        Layout layout = Layout.of(records[0].getClass());
        List<JavaType> types = layout.types(element);
        List<Object> nodes = new ArrayList<>(List.of(Records.schemaId(boxer, layout), records.length));
        for (int part = 0; part < types.size(); part++) {
            nodes.add(column(boxer, records, layout, part, types.get(part)));
        }
        return new Tagged(Tags.RECORDS, nodes);
    }

    static @Nullable Object[] unbox(Unboxer unboxer, List<?> nodes, JavaType element) {
        Schema schema = unboxer.marshaller.descriptions.schema(nodes.get(0));
        List<?> columns = nodes.subList(2, nodes.size());
        long count = Expect.integer(nodes.get(1));
        if (columns.isEmpty()
                || columns.size() != schema.names.size()
                || columns.stream().anyMatch(column -> length(column) != count)) {
            throw new WireException("the columns of a run of records do not match its schema and count");
        }
        unboxer.checkCount(count);
        Class<?> type = Records.recordClass(unboxer, schema, element);
        Schema.Mapping mapping = type == null ? null : schema.mapTo(type);
        List<JavaType> types = mapping == null ? null : mapping.layout().types(element);
        Object[] values = new Object[types == null ? columns.size() : types.size()];
        for (int i = 0; i < columns.size(); i++) {
            int index = mapping == null ? i : mapping.indexes()[i];
            if (index >= 0) {
                try {
                    values[index] = values(unboxer, columns.get(i), types == null ? JavaType.ANY : types.get(index));
                } catch (RefusedException e) {
                    throw mapping == null ? e : Records.inPart(mapping.layout(), index, e);
                }
            }
        }
        Object[] records = new Object[(int) count];
        @Nullable Object[] row = new Object[values.length];
        for (int i = 0; i < records.length; i++) {
            for (int part = 0; part < row.length; part++) {
                row[part] = cell(values[part], i);
            }
            records[i] = mapping == null
                    ? Records.standIn(schema, row)
                    : mapping.layout().build(row);
        }
        return records;
    }

    /** Builds the rows or the map of columns that a {@code table} tag holds. */
    static @Nullable Object unboxTable(Unboxer unboxer, List<?> parts, JavaType declared) {
        Table table = new Table(parts);
        // Numbers that stay in their arrays make no objects.
        boolean staysPacked = declared.value().component().raw().isPrimitive()
                || declared.value().raw() == NdArray.class;
        unboxer.checkCount(staysPacked ? 0 : table.objects());
        return table.as(declared, new CellReader() {
            @Override
            public @Nullable Object unbox(@Nullable Object node, JavaType type) {
                return unboxer.unbox(node, type);
            }

            @Override
            public @Nullable Object fit(@Nullable Object value, JavaType type) {
                return unboxer.fit(value, type);
            }
        });
    }

    /**
     * The members that the peer could use if it were sent {@code value}, which are those that a table may be read
     * from. Null if it would get a copy, unless {@code evenOfCopy}.
     */
    public static @Nullable View viewOf(Boxer boxer, Object value, JavaType declared, boolean evenOfCopy) {
        JavaType shown = declared.raw().isInstance(value) ? declared : JavaType.OBJECT;
        Kind kind = boxer.kindOf(value);
        boolean isReference = (kind == Kind.RECORD || kind == Kind.ENUM)
                ? Records.hasBehaviour(boxer, value, shown)
                : kind == Kind.REFERENCE;
        return isReference || evenOfCopy ? boxer.exposureOf(value, shown).view() : null;
    }

    private static boolean isRun(Boxer boxer, List<?> items, JavaType element) {
        Object first = items.get(0);
        if (first == null
                || boxer.marshaller.types.kindOf(first.getClass()) != Kind.RECORD
                || !element.raw().isInstance(first)
                || Records.hasBehaviour(boxer, first, element)) {
            return false;
        }
        for (Object item : items) {
            if (item == null || item.getClass() != first.getClass()) {
                return false;
            }
        }
        return !Layout.of(first.getClass()).names().isEmpty();
    }

    private static Object column(Boxer boxer, Object[] records, Layout layout, int part, JavaType type) {
        if (Layout.hasColumn(type.raw())) {
            return JavaArrays.boxElements(boxer, layout.column(records, part), type);
        }
        if (boxer.marshaller.isPeerUntyped()
                && ColumnWriter.isTime(type.raw())
                && boxer.marshaller.types.kindOf(type.raw()) == Kind.JDK_VALUE) {
            // Python would spend many times longer on the text of each.
            ColumnWriter times = new ColumnWriter(layout.names().get(part), boxer::box);
            for (Object record : records) {
                boxer.addWeight(times.add(layout.get(record, part), type));
            }
            return times.toWire();
        }
        List<@Nullable Object> nodes = new ArrayList<>(records.length);
        for (Object record : records) {
            nodes.add(Records.boxPart(boxer, layout, record, part, type));
        }
        return nodes;
    }

    private static long length(@Nullable Object column) {
        return column instanceof NdArray array
                ? array.size()
                : Expect.list(column).size();
    }

    /** Returns a primitive array of the declared type where that is what was sent, and an object array otherwise. */
    private static Object values(Unboxer unboxer, @Nullable Object column, JavaType type) {
        if (!(column instanceof NdArray array)) {
            return unboxer.unboxAll(Expect.list(column), type);
        }
        Class<?> sent = switch (array.dtype()) {
            case BOOL -> boolean.class;
            case INT32 -> int.class;
            case INT64 -> long.class;
            case FLOAT32 -> float.class;
            default -> double.class;
        };
        Object numbers = JavaArrays.primitives(array, sent);
        if (sent == type.raw()) {
            return numbers;
        }
        @Nullable Object[] converted = new Object[Array.getLength(numbers)];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = unboxer.fit(cell(numbers, i), type);
        }
        return converted;
    }

    /** {@link Array#get} does the same, but as a native call that costs more than the rest of a record. */
    private static @Nullable Object cell(Object column, int index) {
        if (column instanceof Object[] objects) {
            return objects[index];
        } else if (column instanceof int[] ints) {
            return ints[index];
        } else if (column instanceof long[] longs) {
            return longs[index];
        } else if (column instanceof double[] doubles) {
            return doubles[index];
        } else if (column instanceof float[] floats) {
            return floats[index];
        }
        return ((boolean[]) column)[index];
    }
}
