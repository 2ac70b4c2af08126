package dev.yonder.bench.calls.peers;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** What the servers return. Each value is made once, so that a call times the library and not the making. */
public final class Payloads {
    /** One hundred records. */
    public static final List<Item> ITEMS = IntStream.range(0, 100)
            .mapToObj(i -> new Item(i, "item-" + i, Math.sin(i), Math.sqrt(i)))
            .toList();

    private static final Map<Integer, byte[]> BYTES = new ConcurrentHashMap<>();
    private static final Map<Integer, float[]> FLOATS = new ConcurrentHashMap<>();

    private Payloads() {}

    /** Returns the same random bytes in every process. */
    public static byte[] bytes(int length) {
        return BYTES.computeIfAbsent(length, seed -> {
            byte[] bytes = new byte[seed];
            new Random(seed).nextBytes(bytes);
            return bytes;
        });
    }

    /** Returns the same random floats in every process. */
    public static float[] floats(int length) {
        return FLOATS.computeIfAbsent(length, seed -> {
            Random random = new Random(seed);
            float[] floats = new float[seed];
            for (int i = 0; i < floats.length; i++) {
                floats[i] = random.nextFloat();
            }
            return floats;
        });
    }
}
