package dev.yonder.objects.tables;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.ComponentNames;
import dev.yonder.objects.convert.Rounding;
import dev.yonder.objects.model.Frozen;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A received table, which becomes a sequence of rows or a map of columns. */
public final class Table {
    static final String NUMBERS = "numbers";
    static final String TEXT = "text";
    static final String VALUES = "values";

    private static final String REMEDY = "; select and rename the columns";

    private final int count;
    private final List<Column> columns;

    /** Takes the contents of a {@code table} tag: {@code [count, columns, matrix]}. */
    public Table(List<?> parts) {
        this.count = Expect.index(parts.get(0), Integer.MAX_VALUE);
        this.columns = Expect.list(parts.get(1)).stream()
                .map(node -> new Column(Expect.object(node), count))
                .toList();
    }

    /** Whether that type has a use for the columns' names. Elsewhere a table of numbers is a matrix. */
    public static boolean isNamedIn(JavaType declared) {
        Class<?> row = rowOf(declared).raw();
        return isMap(declared.raw()) || row.isRecord() || isMap(row);
    }

    /** What it counts as towards a limit on objects: each row is one, for up to eight cells. */
    public long objects() {
        return (long) count * Math.max(1, (columns.size() + 7) / 8);
    }

    /** Whether it has the shape for that type, and for records the names. */
    public boolean fits(JavaType declared) {
        try {
            return isSequence(declared)
                    ? !typesIn(declared).isEmpty()
                    : isMap(declared.raw()) || declared.raw() == Object.class;
        } catch (RefusedException hasOtherNames) {
            return false;
        }
    }

    /** Whether a number would be rounded in a type that it {@link #fits}. */
    public boolean roundsIn(JavaType declared) {
        List<JavaType> types =
                isSequence(declared) ? typesIn(declared) : Collections.nCopies(columns.size(), rowOf(declared.value()));
        return IntStream.range(0, columns.size()).anyMatch(i -> {
            NdArray numbers = columns.get(i).numbers();
            return types.get(i).boxed() == Float.class && numbers != null && !Rounding.isExact(numbers);
        });
    }

    public @Nullable Object as(JavaType declared, CellReader reader) {
        if (!isSequence(declared)) {
            if (!isMap(declared.raw()) && declared.raw() != Object.class) {
                throw new RefusedException("a table arrived where " + declared + " is declared");
            }
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            columns.forEach(column ->
                    map.put(reader.fit(column.name, declared.key()), column.as(declared.value(), count, reader)));
            return reader.fit(Frozen.map(map, false), declared);
        }
        JavaType row = rowOf(declared);
        List<JavaType> types = typesIn(declared);
        int[] order = row.raw().isRecord()
                ? positions(row)
                : IntStream.range(0, columns.size()).toArray();
        @Nullable Object[] rows = (Object[]) Array.newInstance(row.boxed(), count);
        for (int i = 0; i < count; i++) {
            @Nullable Object[] cells = new Object[order.length];
            for (int part = 0; part < cells.length; part++) {
                cells[part] = columns.get(order[part]).cell(i, types.get(order[part]), reader);
            }
            rows[i] = rowFrom(cells, row, reader);
        }
        return reader.fit(declared.raw().isArray() ? rows : Frozen.list(rows), declared);
    }

    private @Nullable Object rowFrom(@Nullable Object[] cells, JavaType row, CellReader reader) {
        if (row.raw().isRecord()) {
            return Layout.of(row.raw()).build(cells);
        } else if (row.raw().isArray()) {
            Object array = Array.newInstance(row.component().raw(), cells.length);
            IntStream.range(0, cells.length).forEach(i -> Array.set(array, i, cells[i]));
            return array;
        } else if (isSequence(row)) {
            return reader.fit(Frozen.list(cells), row);
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < cells.length; i++) {
            map.put(reader.fit(columns.get(i).name, row.key()), cells[i]);
        }
        return reader.fit(Frozen.map(map, false), row);
    }

    /** The type of each column's cells in a sequence of rows. */
    private List<JavaType> typesIn(JavaType sequence) {
        JavaType row = rowOf(sequence);
        if (!row.raw().isRecord()) {
            if (!isSequence(row) && !isMap(row.raw()) && row.raw() != Object.class) {
                throw new RefusedException("a table's rows can be records, maps, lists or arrays, but not a " + row
                        + "; make the objects from frame.itertuples()");
            }
            return Collections.nCopies(columns.size(), isSequence(row) ? rowOf(row) : row.value());
        }
        List<JavaType> components = Layout.of(row.raw()).types(row);
        JavaType[] types = new JavaType[columns.size()];
        int[] positions = positions(row);
        for (int i = 0; i < positions.length; i++) {
            types[positions[i]] = components.get(i);
        }
        return List.of(types);
    }

    private int[] positions(JavaType record) {
        return ComponentNames.positions(
                record, columns.stream().map(column -> column.name).toList(), REMEDY);
    }

    private static JavaType rowOf(JavaType sequence) {
        return sequence.raw().isArray() ? sequence.component() : sequence.element();
    }

    private static boolean isSequence(JavaType type) {
        return type.raw().isArray() || Iterable.class.isAssignableFrom(type.raw());
    }

    private static boolean isMap(Class<?> type) {
        return Map.class.isAssignableFrom(type);
    }
}
