package dev.yonder.env;

import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.Map;

/** Short ways to write the spaces that most envs have. Each arrives in Gymnasium as the space of its name. */
public final class Spaces {
    private Spaces() {}

    /** Returns the space of one choice among {@code count}, from 0 to {@code count - 1}. */
    public static BoxSpace discrete(int count) {
        return BoxSpace.of(DType.INT64, 0, highest(count));
    }

    /** Returns the space of several choices that are made together, each among its own count. */
    public static BoxSpace multiDiscrete(int... counts) {
        long[] highest = Arrays.stream(counts).mapToLong(Spaces::highest).toArray();
        return BoxSpace.of(NdArray.zeros(DType.INT64, counts.length), NdArray.wrap(highest))
                .withMetadata(Map.of("gymnasium", "MultiDiscrete"));
    }

    /** Returns the space of flags in this shape, such as a mask of the actions that are allowed. */
    public static BinarySpace multiBinary(long... shape) {
        return BinarySpace.of(shape);
    }

    /** Returns the space of float32 arrays of this shape, with the same bounds for every element. */
    public static BoxSpace box(double low, double high, long... shape) {
        return BoxSpace.of(DType.FLOAT32, low, high, shape);
    }

    /** Returns a box of uint8 pixels, which a client may ask for as JPEG. */
    public static BoxSpace image(int height, int width, int channels) {
        return BoxSpace.of(DType.UINT8, 0, 255, height, width, channels).withMetadata(Map.of("kind", "image"));
    }

    private static long highest(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a choice needs at least one option, not " + count);
        }
        return count - 1L;
    }
}
