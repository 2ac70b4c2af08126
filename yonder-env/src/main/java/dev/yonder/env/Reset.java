package dev.yonder.env;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a reset.
 *
 * @param seed seeds the randomness; null to carry on with it as it is
 * @param mask a bool array that selects rows of a batch; null for all
 * @param options any other keyword arguments
 */
public record Reset(@Nullable Long seed, @Nullable NdArray mask, Map<String, ?> options) {
    /** No seed, mask or options. */
    public static final Reset DEFAULT = new Reset(null, null, Map.of());

    /** Checks the mask, and copies the options. */
    public Reset {
        if (mask != null && (mask.dtype() != DType.BOOL || mask.rank() != 1)) {
            throw new IllegalArgumentException("a mask is a bool array with one axis, not " + mask);
        }
        if (options.containsKey("seed") || options.containsKey("mask")) {
            throw new IllegalArgumentException("seed and mask are not options; use seeded and withMask");
        }
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** Returns a reset with this seed. */
    public static Reset seeded(long seed) {
        return new Reset(seed, null, Map.of());
    }

    /** Returns this reset for the selected rows only. */
    public Reset withMask(boolean... rows) {
        return new Reset(seed, NdArray.wrap(rows.clone()), options);
    }

    /** Returns this reset with one more option. */
    public Reset with(String option, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(options);
        more.put(option, value);
        return new Reset(seed, mask, more);
    }

    /** Tells whether this row of a batch is to be reset. */
    public boolean selects(int row) {
        return mask == null || mask.getBoolean(row);
    }

    /** Returns a generator for the seed, or {@code current} if there is none. */
    public RandomGenerator random(RandomGenerator current) {
        return seed == null ? current : new SplittableRandom(seed);
    }
}
