package dev.yonder.objects.tables;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.ArrayItems;
import dev.yonder.objects.convert.Times;
import dev.yonder.objects.model.Frozen;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One column of a received table. */
final class Column {
    final String name;
    private final Object data;
    private final boolean @Nullable [] nulls;
    private final @Nullable TimeColumn time;
    private final long unit;
    private final @Nullable String zone;

    Column(Map<String, @Nullable Object> node, long count) {
        this.name = Expect.string(node.get("name"));
        this.time = TimeColumn.named(Expect.string(node.get("type")));
        this.data = time != null || node.get("data") instanceof NdArray
                ? flat(node.get("data"), count)
                : Expect.list(node.get("data"));
        this.nulls = node.get("nulls") == null
                ? null
                : flat(node.get("nulls"), count).toBooleanArray();
        this.unit = time == null ? 1 : Expect.integer(node.get("unit"));
        this.zone = node.get("zone") == null ? null : Expect.string(node.get("zone"));
        if ((data instanceof List<?> items && items.size() != count)
                || unit <= 0
                || TimeColumn.NANOS_PER_SECOND % unit != 0) {
            throw new WireException("a column does not have its table's length, or its unit is no part of a second");
        }
    }

    /** The numbers, if that is what it holds. */
    @Nullable
    NdArray numbers() {
        return time == null && data instanceof NdArray array ? array : null;
    }

    /** The whole column as an array, a collection or an {@code NdArray}. */
    @Nullable
    Object as(JavaType declared, int count, CellReader reader) {
        Class<?> raw = declared.raw();
        JavaType element = raw.isArray() ? declared.component() : declared.element();
        try {
            if (numbers() != null && nulls == null && (element.raw().isPrimitive() || raw == NdArray.class)) {
                return reader.unbox(data, declared);
            }
        } catch (RefusedException e) {
            throw new RefusedException("column " + PeerText.printable(name) + ": " + e.getMessage(), e, false);
        }
        Object array = Array.newInstance(raw.isArray() ? element.raw() : Object.class, count);
        for (int row = 0; row < count; row++) {
            Array.set(array, row, cell(row, element, reader));
        }
        return raw.isArray() ? array : reader.fit(Frozen.list((Object[]) array), declared);
    }

    @Nullable
    Object cell(int row, JavaType declared, CellReader reader) {
        if (declared.raw() == Optional.class) {
            return Optional.ofNullable(cell(row, declared.argumentOf(Optional.class, 0), reader));
        }
        try {
            if (data instanceof List<?> nodes && nodes.get(row) != null) {
                return reader.unbox(nodes.get(row), declared);
            }
            if (!(data instanceof NdArray array) || (nulls != null && nulls[row])) {
                // NaN is how pandas marks a missing number, and all that a primitive has for it.
                boolean isFraction = declared.raw() == double.class || declared.raw() == float.class;
                return reader.fit(isFraction ? (Object) Double.NaN : null, declared);
            }
            return reader.fit(
                    time != null
                            ? timeAt(time, array, row, declared)
                            : ArrayItems.inColumn(array, row, declared.boxed()),
                    declared);
        } catch (RefusedException | DateTimeException e) {
            throw new RefusedException(
                    "row " + row + " of column " + PeerText.printable(name) + ": " + e.getMessage(), e, false);
        }
    }

    private Object timeAt(TimeColumn kind, NdArray ticks, int row, JavaType declared) {
        Object value = kind.fromTicks(ticks.getLong(row), unit);
        Class<?> wanted = declared.raw();
        if (zone == null || wanted.isInstance(value)) {
            return value;
        }
        return Times.inZone(
                value instanceof Instant instant
                        ? instant.atZone(ZoneId.of(zone)).toOffsetDateTime()
                        : value,
                zone,
                wanted);
    }

    private static NdArray flat(@Nullable Object node, long count) {
        NdArray array = Expect.as(NdArray.class, node);
        if (array.rank() != 1 || array.size() != count) {
            throw new WireException("a column does not have its table's length");
        }
        return array;
    }
}
