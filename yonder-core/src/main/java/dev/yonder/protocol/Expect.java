package dev.yonder.protocol;

import dev.yonder.wire.WireException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checked casts for the parts of a peer's message. */
public final class Expect {
    private Expect() {}

    public static long integer(@Nullable Object value) {
        return as(Long.class, value);
    }

    /** An integer from zero up to, but not including, {@code bound}. */
    public static int index(@Nullable Object value, int bound) {
        long index = integer(value);
        if (index < 0 || index >= bound) {
            throw new WireException("expected a number below " + bound + ", but found " + index);
        }
        return (int) index;
    }

    public static String string(@Nullable Object value) {
        return as(String.class, value);
    }

    public static List<?> list(@Nullable Object value) {
        return as(List.class, value);
    }

    /** A list of at least {@code size} items. */
    public static List<?> list(@Nullable Object value, int size) {
        List<?> list = list(value);
        if (list.size() < size) {
            throw new WireException("expected " + size + " items, but found " + list.size());
        }
        return list;
    }

    public static List<String> strings(@Nullable Object value) {
        return list(value).stream().map(Expect::string).toList();
    }

    @SuppressWarnings("unchecked") // The keys are checked.
    public static Map<String, @Nullable Object> object(@Nullable Object value) {
        Map<?, ?> map = as(Map.class, value);
        if (map.isEmpty()) {
            return Map.of();
        }
        map.keySet().forEach(Expect::string);
        return (Map<String, @Nullable Object>) map;
    }

    public static <T> T as(Class<T> type, @Nullable Object value) {
        if (!type.isInstance(value)) {
            String found = value == null ? "null" : value.getClass().getSimpleName();
            throw new WireException("expected " + type.getSimpleName() + ", but found " + found);
        }
        return type.cast(value);
    }
}
