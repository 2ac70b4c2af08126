package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses keys whose hash codes collide so much that putting them in a hash table would take quadratic time. */
final class Collisions {
    /** The JDK's tables keep colliding keys in a tree, which helps only if all are of one class that has an order. */
    private static final Set<Class<?>> ORDERED = Set.of(String.class, Integer.class, Long.class, Double.class);

    private Collisions() {}

    /** Checks every {@code stride}th item, from the first. */
    static void check(@Nullable Object[] items, int stride, int limit) {
        if (areOrdered(items, stride)) {
            return;
        }
        int[] hashes = new int[items.length / stride];
        Arrays.setAll(hashes, i -> Objects.hashCode(items[i * stride]));
        Arrays.sort(hashes);
        long pairs = 0;
        int run = 0;
        for (int i = 1; i < hashes.length; i++) {
            run = hashes[i] == hashes[i - 1] ? run + 1 : 0;
            pairs += run;
        }
        long average = 2 * pairs / hashes.length;
        if (average > limit) {
            throw new RefusedException("each of " + hashes.length + " keys shares its hash code with " + average
                    + " others on average, above maxCollisions (" + limit
                    + "); give them a better hashCode, or raise it on the receiver");
        }
    }

    private static boolean areOrdered(@Nullable Object[] items, int stride) {
        Object first = items[0];
        if (first == null || !ORDERED.contains(first.getClass())) {
            return false;
        }
        for (int i = stride; i < items.length; i += stride) {
            if (!first.getClass().isInstance(items[i])) {
                return false;
            }
        }
        return true;
    }
}
