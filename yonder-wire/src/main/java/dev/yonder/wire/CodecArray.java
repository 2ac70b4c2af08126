package dev.yonder.wire;

import dev.yonder.wire.value.NdArray;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Marks an array to be compressed as it is written. It arrives as a plain array.
 *
 * @param codec the name of an {@link ArrayCodec}
 * @param options JSON data that the codec is given on both sides
 */
public record CodecArray(NdArray array, String codec, Map<String, ?> options) {
    /** Copies the options. */
    public CodecArray {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
        if (options.containsKey(Traversal.TAG_KEY)) {
            throw new IllegalArgumentException("no option may be named " + Traversal.TAG_KEY);
        }
    }

    /**
     * Marks uint8 images of 1 or 3 channels for JPEG. Axes before the last three are a batch.
     *
     * @param quality from 1 to 100
     * @param layout the order of the last three axes: {@code HWC} or {@code CHW}
     * @param format {@code rgb}, {@code bgr} or {@code gray}
     */
    public static CodecArray jpeg(NdArray images, int quality, String layout, String format) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("quality", quality);
        options.put("layout", layout);
        options.put("format", format);
        return new CodecArray(images, "jpeg", options);
    }

    /** Marks any array for lossless LZ4, which only Yonder peers read. Both need {@code at.yawk.lz4:lz4-java}. */
    public static CodecArray lz4(NdArray array) {
        return new CodecArray(array, "lz4", Map.of());
    }
}
