package dev.yonder.bench.harness;

import java.util.HashMap;
import java.util.Map;

/** A number for each key, such as the bytes that each thread has allocated. */
public record Counts(Map<Long, Long> byKey) {
    /** Reads {@code key:count key:count}. */
    static Counts parse(String text) {
        Map<Long, Long> counts = new HashMap<>();
        for (String entry : text.split(" ", -1)) {
            int colon = entry.indexOf(':');
            if (colon > 0) {
                counts.put(Long.valueOf(entry.substring(0, colon)), Long.valueOf(entry.substring(colon + 1)));
            }
        }
        return new Counts(counts);
    }

    /** Returns how much the counts have grown. A new key counts in full, and one that has gone not at all. */
    public long since(Counts earlier) {
        return byKey.entrySet().stream()
                .mapToLong(entry -> Math.max(0, entry.getValue() - earlier.byKey.getOrDefault(entry.getKey(), 0L)))
                .sum();
    }
}
