package dev.yonder.env.protocol;

import dev.yonder.env.support.PeerValues;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.CodecArray;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one client wants its images.
 *
 * @param quality of JPEG, or zero for no compression
 */
public record ImageCompression(int quality) {
    public static final ImageCompression RAW = new ImageCompression(0);

    private static final int DEFAULT_QUALITY = 90;
    private static final int LONGEST_SIDE = 65_500;

    public static ImageCompression jpeg(int quality) {
        if (quality < 1 || quality > 100) {
            throw new IllegalArgumentException("JPEG quality must be from 1 to 100, not " + quality);
        }
        return new ImageCompression(quality);
    }

    /** Reads hello's {@code compress}. */
    public static ImageCompression fromWire(@Nullable Object request) {
        if (request == null || request.equals(Map.of())) {
            return RAW;
        }
        if (request instanceof Map<?, ?> kinds
                && kinds.size() == 1
                && kinds.get("image") instanceof String codec
                && codec.matches("jpeg(:\\d{0,9})?")) {
            String digits = codec.replaceAll("\\D", "");
            return jpeg(digits.isEmpty() ? DEFAULT_QUALITY : Integer.parseInt(digits));
        }
        throw new IllegalArgumentException(
                "compress must be like {'image': 'jpeg:90'}, not " + PeerText.printable(request));
    }

    public @Nullable Object toWire() {
        return quality == 0 ? null : Map.of("image", "jpeg:" + quality);
    }

    /** Marks for compression those arrays whose space calls them images, and that JPEG can hold. */
    public @Nullable Object mark(@Nullable Space space, @Nullable Object value, Dialect dialect) {
        return quality == 0 ? value : PeerValues.mapLeaves(space, value, (own, leaf) -> markLeaf(own, leaf, dialect));
    }

    private Object markLeaf(Space space, Object leaf, Dialect dialect) {
        Map<String, @Nullable Object> notes = space.metadata();
        if (!"image".equals(notes.get("kind"))) {
            return leaf;
        }
        NdArray array = leaf instanceof NdArray own ? own : dialect.backend().toNdArray(leaf);
        String layout = String.valueOf(notes.getOrDefault("layout", "HWC"));
        if (array == null
                || array.dtype() != DType.UINT8
                || array.rank() < 3
                || array.size() == 0
                || !(layout.equals("HWC") || layout.equals("CHW"))) {
            return leaf;
        }
        long[] shape = array.shape();
        int first = shape.length - 3;
        long channels = shape[first + layout.indexOf('C')];
        long side = Math.max(shape[first + layout.indexOf('H')], shape[first + layout.indexOf('W')]);
        if ((channels != 1 && channels != 3) || side > LONGEST_SIDE) {
            return leaf;
        }
        String format = channels == 1 ? "gray" : "bgr".equals(notes.get("format")) ? "bgr" : "rgb";
        return CodecArray.jpeg(array, quality, layout, format);
    }
}
