package dev.yonder.protocol;

import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that decoded values take, which can be a hundred times their size on the wire. */
public final class HeapSizes {
    private static final int NODE = 48;

    private HeapSizes() {}

    /** Leaves out the contents of arrays, which are as large as they were on the wire. */
    public static long of(@Nullable Object value) {
        long weight = NODE;
        if (value instanceof String text) {
            weight += text.length();
        } else if (value instanceof Tagged tagged) {
            weight += of(tagged.value());
        } else if (value instanceof Tuple tuple) {
            weight += of(tuple.toList());
        } else if (value instanceof Map<?, ?> map) {
            weight += of(map.keySet()) + of(map.values());
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                weight += of(item);
            }
        }
        return weight;
    }
}
