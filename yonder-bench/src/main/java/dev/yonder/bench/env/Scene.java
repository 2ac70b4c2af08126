package dev.yonder.bench.env;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a step observes. {@code reference.py} has the same three. */
enum Scene {
    FLOATS("a step with 32 floats", 5),
    IMAGE("a step with one 84x84x3 image", 5),
    IMAGES("a step with 64 images", 2);

    final String title;

    /** How many times faster Java to Java must be than Python to Python. */
    final double target;

    Scene(String title, double target) {
        this.title = title;
        this.target = target;
    }

    NdArray observation() {
        return switch (this) {
            case FLOATS -> floats(32);
            case IMAGE -> pixels(84, 84, 3);
            case IMAGES -> pixels(64, 84, 84, 3);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static NdArray floats(int count) {
        float[] floats = new float[count];
        IntStream.range(0, count).forEach(i -> floats[i] = (float) i);
        return NdArray.wrap(floats);
    }

    private static NdArray pixels(long... shape) {
        byte[] pixels = new byte[(int) Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        IntStream.range(0, pixels.length).forEach(i -> pixels[i] = (byte) (i % 251));
        return NdArray.wrap(DType.UINT8, pixels, shape);
    }
}
