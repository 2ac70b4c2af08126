package dev.yonder.wire.dict;

import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.value.Tuple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A dict key as Python compares it: bytes by content, and 1, 1.0 and true as one. Keys of all kinds share one order, so
 * a hash map finds colliding ones in logarithmic time.
 */
public final class DictKey implements Comparable<DictKey> {
    private enum KeyType {
        NULL,
        INTEGER,
        BIG_INTEGER,
        FLOAT,
        STRING,
        BYTES,
        TUPLE
    }

    private final KeyType kind;
    private final Object content;

    private DictKey(KeyType kind, Object content) {
        this.kind = kind;
        this.content = content;
    }

    /** The key for a value, or null if the format does not allow it as one. */
    public static @Nullable DictKey of(@Nullable Object value) {
        if (value == null) return new DictKey(KeyType.NULL, 0L);
        if (value instanceof String) return new DictKey(KeyType.STRING, value);
        if (value instanceof Boolean flag) return new DictKey(KeyType.INTEGER, flag ? 1L : 0L);
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return new DictKey(KeyType.INTEGER, ((Number) value).longValue());
        }
        if (value instanceof BigInteger big) {
            return big.bitLength() < Long.SIZE ? of(big.longValue()) : new DictKey(KeyType.BIG_INTEGER, big);
        }
        if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            boolean whole = Double.isFinite(real) && real == Math.rint(real);
            return whole ? of(new BigDecimal(real).toBigInteger()) : new DictKey(KeyType.FLOAT, real);
        }
        if (value instanceof byte[] bytes) return new DictKey(KeyType.BYTES, ByteBuffer.wrap(bytes));
        return value instanceof Tuple tuple ? ofTuple(tuple) : null;
    }

    private static @Nullable DictKey ofTuple(Tuple tuple) {
        DictKey[] items = new DictKey[tuple.size()];
        for (int i = 0; i < items.length; i++) {
            DictKey item = of(tuple.get(i));
            if (item == null) {
                return null;
            }
            items[i] = item;
        }
        return new DictKey(KeyType.TUPLE, items);
    }

    public static String whyNot(@Nullable Object value) {
        return Descriptions.describe(value) + " cannot be a dict key; keys are null, booleans, numbers, strings, bytes"
                + " and tuples of these";
    }

    public static String repeated(@Nullable Object value) {
        return "a dict has the key " + Descriptions.describe(value) + " twice (1, 1.0 and true are one key)";
    }

    @Override
    @SuppressWarnings("unchecked") // Contents of one kind are of one comparable class.
    public int compareTo(DictKey other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind);
        }
        return content instanceof DictKey[] items
                ? Arrays.compare(items, (DictKey[]) other.content)
                : ((Comparable<Object>) content).compareTo(other.content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DictKey key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return content instanceof DictKey[] items ? Arrays.hashCode(items) : content.hashCode();
    }
}
