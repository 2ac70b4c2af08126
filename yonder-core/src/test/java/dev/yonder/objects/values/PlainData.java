package dev.yonder.objects.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What the wire does to plain data, and what a faulty peer might. */
public final class PlainData {
    private static final List<Object> ODD = Arrays.asList(
            null,
            true,
            0L,
            1L,
            -1L,
            1L << 40,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            0.5,
            Double.NaN,
            "",
            "x",
            "\033[2J\n",
            "9".repeat(100_000),
            new byte[0],
            new byte[5],
            List.of(),
            List.of(1L),
            Map.of());

    private PlainData() {}

    /** Copies deeply, widening integers, and fails on anything that is not plain data. */
    public static Object sent(Object data) {
        return copy(data, null);
    }

    /** Copies deeply, with some parts replaced at random. */
    public static Object damaged(Object data, Random random) {
        return copy(data, random);
    }

    private static Object copy(Object data, Random damage) {
        if (damage != null && damage.nextInt(data instanceof Map || data instanceof List ? 20 : 8) == 0) {
            return ODD.get(damage.nextInt(ODD.size()));
        }
        if (data instanceof List<?> list) {
            List<Object> copy = new ArrayList<>();
            list.forEach(item -> copy.add(copy(item, damage)));
            return copy;
        }
        if (data instanceof Map<?, ?> map) {
            Map<String, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put((String) key, copy(value, damage)));
            return copy;
        }
        if (data instanceof Integer number) {
            return number.longValue();
        }
        if (data == null
                || data instanceof Boolean
                || data instanceof Long
                || data instanceof Double
                || data instanceof String) {
            return data;
        }
        return ((byte[]) data).clone();
    }
}
