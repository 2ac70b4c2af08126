package dev.yonder.wire;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/**
 * Compresses arrays that are marked with {@link CodecArray}. Both peers must know a codec by the same name; {@code
 * jpeg} and {@code lz4} are built in. An implementation must be safe for any number of threads, and throws {@link
 * IllegalArgumentException} for an array, options or blobs that it cannot take.
 */
public interface ArrayCodec {
    /**
     * Makes a codec known throughout this process.
     *
     * @throws IllegalArgumentException if another codec has the name
     */
    static void register(String name, ArrayCodec codec) {
        ArrayCodecs.register(name, codec);
    }

    /** Returns the array as blobs, which the frame then owns. */
    List<byte[]> encode(NdArray array, Map<String, ?> options);

    /**
     * Returns the array of this dtype and shape that the blobs hold. The blobs and options come from a peer and
     * may be hostile. The shape is within the size limit, so allocate nothing much larger than it.
     */
    NdArray decode(List<byte[]> blobs, DType dtype, ByteOrder order, long[] shape, Map<String, ?> options);
}
