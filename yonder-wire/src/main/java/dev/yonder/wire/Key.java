package dev.yonder.wire;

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
final class Key implements Comparable<Key> {
    private enum Kind {
        NULL,
        INTEGER,
        BIG_INTEGER,
        FLOAT,
        STRING,
        BYTES,
        TUPLE
    }

    private final Kind kind;
    private final Object content;

    private Key(Kind kind, Object content) {
        this.kind = kind;
        this.content = content;
    }

    /** The key for a value, or null if the format does not allow it as one. */
    static @Nullable Key of(@Nullable Object value) {
        if (value == null) return new Key(Kind.NULL, 0L);
        if (value instanceof String) return new Key(Kind.STRING, value);
        if (value instanceof Boolean flag) return new Key(Kind.INTEGER, flag ? 1L : 0L);
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return new Key(Kind.INTEGER, ((Number) value).longValue());
        }
        if (value instanceof BigInteger big) {
            return big.bitLength() < Long.SIZE ? of(big.longValue()) : new Key(Kind.BIG_INTEGER, big);
        }
        if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            boolean whole = Double.isFinite(real) && real == Math.rint(real);
            return whole ? of(new BigDecimal(real).toBigInteger()) : new Key(Kind.FLOAT, real);
        }
        if (value instanceof byte[] bytes) return new Key(Kind.BYTES, ByteBuffer.wrap(bytes));
        return value instanceof Tuple tuple ? ofTuple(tuple) : null;
    }

    private static @Nullable Key ofTuple(Tuple tuple) {
        Key[] items = new Key[tuple.size()];
        for (int i = 0; i < items.length; i++) {
            Key item = of(tuple.get(i));
            if (item == null) {
                return null;
            }
            items[i] = item;
        }
        return new Key(Kind.TUPLE, items);
    }

    static String whyNot(@Nullable Object value) {
        return Refusals.describe(value) + " cannot be a dict key; keys are null, booleans, numbers, strings, bytes"
                + " and tuples of these";
    }

    static String repeated(@Nullable Object value) {
        return "a dict has the key " + Refusals.describe(value) + " twice (1, 1.0 and true are one key)";
    }

    @Override
    @SuppressWarnings("unchecked") // Contents of one kind are of one comparable class.
    public int compareTo(Key other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind);
        }
        return content instanceof Key[] items
                ? Arrays.compare(items, (Key[]) other.content)
                : ((Comparable<Object>) content).compareTo(other.content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return content instanceof Key[] items ? Arrays.hashCode(items) : content.hashCode();
    }
}
