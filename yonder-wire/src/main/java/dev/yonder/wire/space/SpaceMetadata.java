package dev.yonder.wire.space;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies JSON data into unchangeable collections of the types that it would arrive as. */
final class SpaceMetadata {
    private SpaceMetadata() {}

    static Map<String, @Nullable Object> freeze(Map<?, ?> map) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            copy.put(Checks.as(String.class, "a key in metadata", entry.getKey()), freezeValue(entry.getValue()));
        }
        return Collections.unmodifiableMap(copy);
    }

    static Number normalized(Number number) {
        if (number instanceof BigInteger big && big.bitLength() >= Long.SIZE) {
            return big;
        }
        boolean integer = Checks.isInteger(number) || number instanceof BigInteger;
        return integer ? (Number) number.longValue() : (Number) number.doubleValue();
    }

    private static @Nullable Object freezeValue(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Boolean) return value;
        if (value instanceof Number number) return normalized(number);
        if (value instanceof Map<?, ?> map) return freeze(map);
        if (value instanceof List<?> list)
            return list.stream().map(SpaceMetadata::freezeValue).toList();
        throw new IllegalArgumentException(
                "metadata holds JSON data only, not a " + value.getClass().getTypeName());
    }
}
