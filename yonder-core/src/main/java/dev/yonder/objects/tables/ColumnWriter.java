package dev.yonder.objects.tables;

import dev.yonder.objects.convert.Times;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one column. If they are all numbers or times of one class, it writes them as one array. */
public final class ColumnWriter {
    private static final long NANOS_PER_MICRO = 1000;
    /** A frame holds only so many buffers, so each counts as at least this many bytes. */
    private static final int WEIGHT_OF_BUFFER = 4096;

    private static final Set<Class<?>> NUMBERS =
            Set.of(Boolean.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    /** A cell that is already a wire value. */
    private record Boxed(@Nullable Object node) {}

    private final String name;
    private final BiFunction<Object, JavaType, @Nullable Object> box;
    private final List<@Nullable Object> cells = new ArrayList<>();
    /** The class of every cell that is not null, {@code Object} if they differ, and null while there is none. */
    private @Nullable Class<?> common;

    private JavaType declared = JavaType.OBJECT;
    private boolean hasNulls;

    public ColumnWriter(String name, BiFunction<Object, JavaType, @Nullable Object> box) {
        this.name = name;
        this.box = box;
    }

    /** A column that is an array of numbers already. */
    public static Map<String, @Nullable Object> ofNumbers(String name, NdArray numbers) {
        return column(name, Table.NUMBERS, numbers);
    }

    /** Whether a column of that class is an array of ticks. */
    public static boolean isTime(Class<?> type) {
        return TimeColumn.of(type) != null;
    }

    /** Gives the column a type, in case no cell does. */
    public void expect(JavaType type) {
        declared = type.raw() == Object.class ? declared : type;
    }

    /** Returns roughly the bytes that the cell adds, beyond those that the boxer has counted. */
    public int add(@Nullable Object value, JavaType type) {
        if (value instanceof Optional<?> optional) {
            return add(optional.orElse(null), type.argumentOf(Optional.class, 0));
        }
        if (value == null) {
            hasNulls = true;
            expect(type);
            cells.add(null);
            return Long.BYTES;
        }
        Object cell = value;
        if (value.getClass() != common || common == Object.class) {
            cell = settle(value, type);
            common = common == null || common == cell.getClass() ? cell.getClass() : Object.class;
        }
        cells.add(cell);
        if (cell instanceof String text) {
            return Long.BYTES + text.length();
        }
        return cell instanceof Boxed boxed ? weightOf(boxed.node) : 2 * Long.BYTES;
    }

    private static int weightOf(@Nullable Object node) {
        if (node instanceof List<?> parts) {
            return Long.BYTES + parts.stream().mapToInt(ColumnWriter::weightOf).sum();
        } else if (node instanceof Tagged tagged) {
            return Long.BYTES + weightOf(tagged.value());
        }
        return node instanceof byte[] || node instanceof NdArray ? WEIGHT_OF_BUFFER : Long.BYTES;
    }

    public Map<String, @Nullable Object> toWire() {
        Class<?> type = common != null ? common : declared.boxed();
        TimeColumn time = TimeColumn.of(type);
        Map<String, @Nullable Object> packed =
                NUMBERS.contains(type) ? ofNumbers(name, numbers(type)) : time != null ? times(time) : null;
        if (packed == null) {
            return column(
                    name, type == String.class ? Table.TEXT : Table.VALUES, type == String.class ? cells : values());
        }
        if (hasNulls) {
            boolean[] nulls = new boolean[cells.size()];
            for (int i = 0; i < nulls.length; i++) {
                nulls[i] = cells.get(i) == null;
            }
            packed.put("nulls", NdArray.wrap(nulls));
        }
        return packed;
    }

    /** What to keep of a value, which its source may change before the next row. */
    private Object settle(Object value, JavaType type) {
        if (value instanceof String || NUMBERS.contains(value.getClass()) || isTime(value.getClass())) {
            return value;
        } else if (value instanceof Enum<?> constant && !type.raw().isInterface()) {
            return constant.name();
        } else if (value instanceof Character) {
            return value.toString();
        } else if (value instanceof Date && Classes.isJdk(value.getClass())) {
            Object local = Times.ofSql(value);
            ZonedDateTime moment = local == null ? Times.moment(value) : null;
            return moment != null ? moment.toInstant() : Objects.requireNonNull(local);
        }
        return new Boxed(box.apply(value.getClass().isArray() ? copyOf(value) : value, type));
    }

    private static Object copyOf(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private List<@Nullable Object> values() {
        List<@Nullable Object> nodes = new ArrayList<>(cells.size());
        for (Object cell : cells) {
            nodes.add(
                    cell instanceof Boxed boxed
                            ? boxed.node
                            : cell == null ? null : box.apply(cell, JavaType.of(cell.getClass())));
        }
        return nodes;
    }

    private NdArray numbers(Class<?> type) {
        int count = cells.size();
        Object array = Array.newInstance(Classes.unboxed(type), count);
        for (int i = 0; i < count; i++) {
            Object cell = cells.get(i);
            // Array.set does the same, but as a native call that costs more than the rest of a row.
            if (cell instanceof Long number) ((long[]) array)[i] = number;
            else if (cell instanceof Double number) ((double[]) array)[i] = number;
            else if (cell instanceof Integer number) ((int[]) array)[i] = number;
            else if (cell instanceof Boolean flag) ((boolean[]) array)[i] = flag;
            else if (cell instanceof Float number) ((float[]) array)[i] = number;
            else if (cell instanceof Short number) ((short[]) array)[i] = number;
            else if (cell instanceof Byte number) ((byte[]) array)[i] = number;
        }
        return NdArray.wrapArray(array);
    }

    /** In microseconds where they are exact, since those reach further. Null if some time is out of reach. */
    private @Nullable Map<String, @Nullable Object> times(TimeColumn time) {
        long unit = NANOS_PER_MICRO;
        for (Object cell : cells) {
            unit = cell != null && time.nanos(cell) % NANOS_PER_MICRO != 0 ? 1 : unit;
        }
        long perSecond = TimeColumn.NANOS_PER_SECOND / unit;
        long[] ticks = new long[cells.size()];
        for (int i = 0; i < ticks.length; i++) {
            Object cell = cells.get(i);
            long seconds = cell == null ? 0 : time.seconds(cell);
            if (!time.isInPython(seconds) || Math.abs(seconds) >= Long.MAX_VALUE / perSecond) {
                return null;
            }
            ticks[i] = cell == null ? 0 : seconds * perSecond + time.nanos(cell) / unit;
        }
        Map<String, @Nullable Object> column = column(name, time.wireName(), NdArray.wrap(ticks));
        column.put("unit", unit);
        return column;
    }

    private static Map<String, @Nullable Object> column(String name, String type, Object data) {
        return new HashMap<>(Map.of("name", name, "type", type, "data", data));
    }
}
