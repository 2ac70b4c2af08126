package dev.yonder.env.support;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives what an env renders the form that clients expect: a uint8 array of rows, columns and RGB. */
public final class Pictures {
    private static final int BANDS = 3;

    private Pictures() {}

    /** Converts a {@code BufferedImage}, an {@code int[][][]}, a {@code byte[][][]}, or a list of them. All else stays. */
    public static @Nullable Object toWire(@Nullable Object rendered) {
        if (rendered == null || rendered instanceof NdArray || rendered instanceof String || rendered instanceof Map) {
            return rendered;
        } else if (rendered instanceof List<?> pictures) {
            return pictures.stream().map(Pictures::toWire).toList();
        } else if (rendered instanceof int[][][] || rendered instanceof byte[][][]) {
            NdArray pixels = WireValues.dense(rendered);
            return pixels == null ? rendered : WireValues.array(rendered, DType.UINT8, pixels.shape());
        }
        return rendered instanceof BufferedImage image ? toArray(image) : rendered;
    }

    private static NdArray toArray(BufferedImage image) {
        int width = image.getWidth();
        int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        byte[] rgb = new byte[Math.multiplyExact(pixels.length, BANDS)];
        for (int i = 0; i < pixels.length; i++) {
            rgb[BANDS * i] = (byte) (pixels[i] >> 16);
            rgb[BANDS * i + 1] = (byte) (pixels[i] >> 8);
            rgb[BANDS * i + 2] = (byte) pixels[i];
        }
        return NdArray.wrap(DType.UINT8, rgb, image.getHeight(), width, BANDS);
    }
}
