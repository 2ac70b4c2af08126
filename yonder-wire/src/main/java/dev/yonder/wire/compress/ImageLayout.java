package dev.yonder.wire.compress;

import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * How a uint8 array holds a batch of images, and the copies between it and ImageIO's pixels, which are gray or
 * blue-green-red, channels last.
 */
record ImageLayout(int images, int height, int width, int channels, boolean channelsFirst, boolean bgr) {
    private static final int MAX_SIDE = 65_500;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    static ImageLayout of(DType dtype, long[] shape, Map<String, ?> options) {
        Object layout = options.get("layout");
        if (!"HWC".equals(layout) && !"CHW".equals(layout)) {
            throw new IllegalArgumentException(
                    "jpeg's layout must be HWC or CHW, not " + Descriptions.describe(layout));
        }
        int rank = shape.length;
        if (dtype != DType.UINT8 || rank < 3 || Shapes.extent(shape) > MAX_BYTES) {
            throw new IllegalArgumentException("jpeg needs a uint8 array of 3 axes or more and under 2 GiB, not "
                    + dtype.numpyName() + Arrays.toString(shape));
        }
        boolean channelsFirst = "CHW".equals(layout);
        int height = (int) shape[rank - (channelsFirst ? 2 : 3)];
        int width = (int) shape[rank - (channelsFirst ? 1 : 2)];
        int channels = (int) shape[rank - (channelsFirst ? 3 : 1)];
        if ((channels != 1 && channels != 3) || Math.min(height, width) < 1 || Math.max(height, width) > MAX_SIDE) {
            throw new IllegalArgumentException("jpeg needs 1 or 3 channels and sides from 1 to " + MAX_SIDE + ", not "
                    + layout + " " + Arrays.toString(shape));
        }
        Object format = options.get("format");
        if (channels == 3 && format != null && !List.of("rgb", "bgr", "gray").contains(format)) {
            throw new IllegalArgumentException(
                    "jpeg's format must be rgb, bgr or gray, not " + Descriptions.describe(format));
        }
        int images = (int) Shapes.size(Arrays.copyOf(shape, rank - 3));
        return new ImageLayout(images, height, width, channels, channelsFirst, "bgr".equals(format));
    }

    int imageSize() {
        return height * width * channels;
    }

    void toPixels(byte[] array, int image, byte[] pixels) {
        for (int channel = 0; channel < channels; channel++) {
            copy(array, firstOf(image, channel), step(), pixels, channel, channels);
        }
    }

    void fromPixels(byte[] pixels, byte[] array, int image) {
        for (int channel = 0; channel < channels; channel++) {
            copy(pixels, channel, channels, array, firstOf(image, channel), step());
        }
    }

    /** Where one of the pixels' channels starts in the array. */
    private int firstOf(int image, int pixelChannel) {
        int channel = bgr ? pixelChannel : channels - 1 - pixelChannel;
        return image * imageSize() + channel * (channelsFirst ? height * width : 1);
    }

    private int step() {
        return channelsFirst ? 1 : channels;
    }

    private void copy(byte[] from, int fromFirst, int fromStep, byte[] to, int toFirst, int toStep) {
        for (int i = 0; i < height * width; i++) {
            to[toFirst + i * toStep] = from[fromFirst + i * fromStep];
        }
    }
}
