package dev.yonder.env.gym;

import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TupleSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One value of a space for each of several rows, laid out so that Python needs one view for each array of the space.
 * The columns follow a header in the order of the space, each at a multiple of 8. Parts that have no fixed size, such as
 * text and graphs, are kept apart as "loose" values. Threads may write different rows at once.
 */
final class PackedRows {
    private static final int LARGEST = Integer.MAX_VALUE - 16;

    private final Space space;
    private final int rows;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<@Nullable Object>> loose = new ArrayList<>();
    private final Part root;
    private final byte[] bytes;
    private final ByteBuffer buffer;
    private int size;

    private sealed interface Part {}

    private record Packed(Column column) implements Part {}

    private record Loose(Space space, List<@Nullable Object> values) implements Part {}

    /** A dict or a tuple. */
    private record Joined(Space space, List<Part> parts) implements Part {
        List<?> split(@Nullable Object value) {
            if (space instanceof DictSpace dict) {
                Map<?, ?> entries = WireValues.entries(dict, value);
                List<@Nullable Object> values = new ArrayList<>(parts.size());
                dict.spaces().keySet().forEach(key -> values.add(entries.get(key)));
                return values;
            }
            return WireValues.items(value, parts.size());
        }

        Object join(Function<Part, @Nullable Object> read) {
            List<?> values = parts.stream().map(read).toList();
            if (space instanceof DictSpace dict) {
                Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                dict.spaces().keySet().forEach(key -> entries.put(key, values.get(entries.size())));
                return entries;
            }
            return Tuple.copyOf(values);
        }

        String nameOf(int part) {
            return space instanceof DictSpace dict
                    ? List.copyOf(dict.spaces().keySet()).get(part)
                    : "item " + part;
        }
    }

    PackedRows(Space space, int rows, int headerBytes) {
        this.space = space;
        this.rows = rows;
        grow(headerBytes);
        this.root = layOut(space);
        this.bytes = new byte[size];
        this.buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the header and the columns. */
    ByteBuffer buffer() {
        return buffer;
    }

    /** Returns the memory of the {@link #buffer}. */
    byte[] bytes() {
        return bytes;
    }

    /** Returns each loose part's value for every row. */
    List<List<@Nullable Object>> loose() {
        return loose;
    }

    /** Takes what Python has packed: the columns alone, or a frame that has them and the loose values. */
    void load(String payload) {
        byte[] packed;
        if (loose.isEmpty()) {
            packed = Payloads.bytes(payload);
        } else {
            List<?> sent = Expect.list(Payloads.value(payload), 1 + loose.size());
            packed = Expect.as(byte[].class, sent.get(0));
            for (int i = 0; i < loose.size(); i++) {
                Collections.copy(loose.get(i), Expect.list(sent.get(1 + i), rows));
            }
        }
        if (packed.length != size) {
            throw new IllegalArgumentException("the actions have " + packed.length + " bytes, not " + size);
        }
        buffer.put(0, packed);
    }

    /** Copies one row's value. */
    void put(int row, @Nullable Object value) {
        if (root instanceof Packed packed) {
            packed.column.put(buffer, row, value);
            return;
        }
        visit(root, value, (leaf, own) -> {
            if (leaf instanceof Packed packed) {
                packed.column.put(buffer, row, own);
            } else if (leaf instanceof Loose other) {
                other.values.set(row, WireValues.copy(other.space, own));
            }
        });
    }

    /** Copies a batch that has one row for each of {@code selected}. The space must have no loose parts. */
    void putMany(int[] selected, @Nullable Object batch) {
        visit(root, batch, (leaf, own) -> ((Packed) leaf).column.putMany(buffer, selected, own));
    }

    /** Returns a copy of one row's value, as an instance of {@code type}. */
    @Nullable
    Object get(int row, Class<?> type) {
        boolean isPlain =
                root instanceof Packed packed && packed.column.holdsLongs() && !type.isAssignableFrom(NdArray.class);
        return JavaValues.convert(
                isPlain ? (Object) ((Packed) root).column.getLong(buffer, row) : get(root, row), type);
    }

    /** Returns a copy of all rows, as one batch. The space must have no loose parts. */
    Object getAll() {
        return getAll(root);
    }

    /** Returns a copy of these rows, with no header. */
    PackedRows select(int[] selected) {
        PackedRows copy = new PackedRows(space, selected.length, 0);
        for (int i = 0; i < selected.length; i++) {
            copy(selected[i], copy, i);
        }
        return copy;
    }

    /** Copies a row to other rows of the same space. */
    void copy(int row, PackedRows target, int targetRow) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).copy(buffer, row, target.columns.get(i), target.buffer, targetRow);
        }
        for (int i = 0; i < loose.size(); i++) {
            target.loose.get(i).set(targetRow, loose.get(i).get(row));
        }
    }

    private @Nullable Object get(Part part, int row) {
        if (part instanceof Joined joined) {
            return joined.join(inner -> get(inner, row));
        }
        return part instanceof Packed packed ? packed.column.get(buffer, row) : ((Loose) part).values.get(row);
    }

    private Object getAll(Part part) {
        return part instanceof Joined joined ? joined.join(this::getAll) : ((Packed) part).column.getAll(buffer, rows);
    }

    private static void visit(Part part, @Nullable Object value, BiConsumer<Part, @Nullable Object> atLeaf) {
        if (!(part instanceof Joined joined)) {
            atLeaf.accept(part, value);
            return;
        }
        List<?> values = joined.split(value);
        for (int i = 0; i < values.size(); i++) {
            try {
                visit(joined.parts.get(i), values.get(i), atLeaf);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("at " + joined.nameOf(i) + ": " + e.getMessage(), e);
            }
        }
    }

    private Part layOut(Space part) {
        if (part instanceof DictSpace dict) {
            return new Joined(
                    part, dict.spaces().values().stream().map(this::layOut).toList());
        } else if (part instanceof TupleSpace tuple) {
            return new Joined(part, tuple.spaces().stream().map(this::layOut).toList());
        } else if (part instanceof BoxSpace box) {
            return addColumn(box.dtype(), box.shape());
        } else if (part instanceof BinarySpace bits) {
            return addColumn(DType.BOOL, bits.shape());
        }
        List<@Nullable Object> values = Arrays.asList(new Object[rows]);
        loose.add(values);
        return new Loose(part, values);
    }

    private Part addColumn(DType dtype, long[] shape) {
        Column column = new Column(dtype, shape, size);
        grow(column.end(rows));
        columns.add(column);
        return new Packed(column);
    }

    private void grow(long end) {
        if (end > LARGEST) {
            throw new IllegalArgumentException(
                    rows + " copies need " + end + " bytes a step, above the limit of 2 GiB; use fewer in each JVM");
        }
        size = (int) (end + 7) & ~7;
    }
}
