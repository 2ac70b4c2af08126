package dev.yonder.env.gym;

import dev.yonder.env.support.BatchRows;
import dev.yonder.env.support.PeerValues;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the infos of several rows into one column for each key, so that Python's work does not grow with the rows.
 * A column is a mask of the rows that have the key, and then their values: as one array if they are all flags, all
 * numbers or all arrays of one shape, as further columns if they are all maps, and otherwise as a list.
 */
final class InfoColumns {
    private InfoColumns() {}

    /** Takes null for a row with no info. The infos must hold wire values. */
    static Map<@Nullable Object, Object> of(@Nullable Map<?, ?>[] infos) {
        Map<@Nullable Object, Object> columns = new LinkedHashMap<>();
        for (Map<?, ?> info : infos) {
            if (info != null) {
                for (Object key : info.keySet()) {
                    columns.computeIfAbsent(key, absent -> column(infos, key));
                }
            }
        }
        return columns;
    }

    private static List<Object> column(@Nullable Map<?, ?>[] infos, @Nullable Object key) {
        boolean[] mask = new boolean[infos.length];
        List<@Nullable Object> values = new ArrayList<>();
        @Nullable Map<?, ?>[] nested = new Map<?, ?>[infos.length];
        boolean allMaps = true;
        for (int row = 0; row < infos.length; row++) {
            Map<?, ?> info = infos[row];
            if (info != null && info.containsKey(key)) {
                Object value = PeerValues.scalar(info.get(key));
                mask[row] = true;
                values.add(value);
                nested[row] = value instanceof Map<?, ?> map ? map : null;
                allMaps &= nested[row] != null;
            }
        }
        return List.of(NdArray.wrap(mask), allMaps ? of(nested) : joined(values));
    }

    private static Object joined(List<@Nullable Object> values) {
        if (values.get(0) instanceof NdArray first) {
            boolean areAlike = values.stream()
                    .allMatch(value -> value instanceof NdArray array
                            && array.dtype() == first.dtype()
                            && Arrays.equals(array.shape(), first.shape()));
            return areAlike ? stacked(values, first) : values;
        }
        return BatchRows.column(values);
    }

    private static NdArray stacked(List<?> arrays, NdArray first) {
        Column column = new Column(first.dtype(), first.shape(), 0);
        ByteBuffer buffer =
                ByteBuffer.allocate(Math.toIntExact(column.end(arrays.size()))).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < arrays.size(); row++) {
            column.put(buffer, row, arrays.get(row));
        }
        return column.getAll(buffer, arrays.size());
    }
}
