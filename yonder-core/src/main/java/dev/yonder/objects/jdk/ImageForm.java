package dev.yonder.objects.jdk;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.Expect;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form of a {@code BufferedImage} of one of the standard types. Its state is its pixels as the raster has them. */
final class ImageForm {
    private static final int MOST_COLOURS = 256;

    private ImageForm() {}

    static List<?> headerOf(BufferedImage image) {
        if (image.getType() == BufferedImage.TYPE_CUSTOM || image.getPropertyNames() != null) {
            throw new RefusedException("a BufferedImage cannot cross if it is of TYPE_CUSTOM or has properties;"
                    + " draw it onto a new one of TYPE_INT_ARGB");
        }
        if (image.getRaster().getParent() != null) {
            throw new RefusedException("a subimage cannot cross, since it would no longer share its pixels;"
                    + " send the whole image, and call getSubimage on that");
        }
        List<Integer> palette = null;
        if (image.getColorModel() instanceof IndexColorModel model) {
            int[] colours = new int[model.getMapSize()];
            model.getRGBs(colours);
            palette = Arrays.stream(colours).boxed().toList();
        }
        return Arrays.asList(
                BufferedImage.class.getName(), image.getWidth(), image.getHeight(), image.getType(), palette);
    }

    static StateForm open(List<?> header) {
        int width = Expect.as(Number.class, header.get(1)).intValue();
        int height = Expect.as(Number.class, header.get(2)).intValue();
        int type = Expect.as(Number.class, header.get(3)).intValue();
        IndexColorModel palette = header.get(4) == null ? null : palette(type, Expect.list(header.get(4)));
        Raster pixel = blank(1, 1, type, palette).getRaster();
        Class<?> state = switch (pixel.getTransferType()) {
            case DataBuffer.TYPE_BYTE -> byte[].class;
            case DataBuffer.TYPE_INT -> int[].class;
            default -> short[].class;
        };
        return form(state, width, height, type, palette, pixel.getNumDataElements());
    }

    private static <S> StateForm form(
            Class<S> state, int width, int height, int type, @Nullable IndexColorModel palette, int perPixel) {
        return StateForm.of(
                BufferedImage.class,
                state,
                pixels -> {
                    // A peer must have sent the pixels before it has room made for them.
                    if (Array.getLength(pixels) != Math.multiplyExact((long) width * height, perPixel)) {
                        throw new RefusedException("an image's pixels do not fit its size");
                    }
                    BufferedImage image = blank(width, height, type, palette);
                    image.getRaster().setDataElements(0, 0, width, height, pixels);
                    return image;
                },
                image -> state.cast(image.getRaster().getDataElements(0, 0, width, height, null)),
                (image, before, after) -> {
                    image.getRaster().setDataElements(0, 0, width, height, after);
                    return true;
                });
    }

    private static BufferedImage blank(int width, int height, int type, @Nullable IndexColorModel palette) {
        return palette == null
                ? new BufferedImage(width, height, type)
                : new BufferedImage(width, height, type, palette);
    }

    private static IndexColorModel palette(int type, List<?> colours) {
        int[] argb = colours.stream()
                .limit(MOST_COLOURS)
                .mapToInt(colour -> Expect.as(Number.class, colour).intValue())
                .toArray();
        int bits = type == BufferedImage.TYPE_BYTE_INDEXED ? 8 : argb.length > 4 ? 4 : argb.length > 2 ? 2 : 1;
        return new IndexColorModel(bits, argb.length, argb, 0, true, -1, DataBuffer.TYPE_BYTE);
    }
}
