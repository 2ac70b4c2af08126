package dev.yonder.wire;

import dev.yonder.wire.compress.JpegCodec;
import dev.yonder.wire.compress.Lz4Codec;
import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The array codecs by name. The library behind a built-in one is optional, and loads when it is first used. */
final class ArrayCodecs {
    private static final Map<String, ArrayCodec> BY_NAME =
            new ConcurrentHashMap<>(Map.of("jpeg", BuiltInCodec.JPEG, "lz4", BuiltInCodec.LZ4));

    private ArrayCodecs() {}

    static void register(String name, ArrayCodec codec) {
        if (!BY_NAME.computeIfAbsent(name, absent -> codec).equals(codec)) {
            throw new IllegalArgumentException("another codec is already named " + name);
        }
    }

    static ArrayCodec named(String name) {
        ArrayCodec codec = BY_NAME.get(name);
        if (codec == null) {
            throw new IllegalArgumentException(
                    "unknown codec " + Descriptions.describe(name) + "; register it on both peers");
        }
        return codec;
    }

    private enum BuiltInCodec implements ArrayCodec {
        JPEG("the jpeg codec needs the JDK's module java.desktop; add it with --add-modules, to java or to jlink"),
        LZ4("the lz4 codec needs the dependency at.yawk.lz4:lz4-java (module org.lz4.java); add it");

        private final String whenMissing;

        BuiltInCodec(String whenMissing) {
            this.whenMissing = whenMissing;
        }

        @Override
        public List<byte[]> encode(NdArray array, Map<String, ?> options) {
            try {
                return this == JPEG ? JpegCodec.encode(array, options) : Lz4Codec.encode(array);
            } catch (NoClassDefFoundError e) {
                throw new WireException(whenMissing, e);
            }
        }

        @Override
        public NdArray decode(List<byte[]> blobs, DType dtype, ByteOrder order, long[] shape, Map<String, ?> options) {
            try {
                return this == JPEG
                        ? JpegCodec.decode(blobs, dtype, shape, options)
                        : Lz4Codec.decode(blobs, dtype, order, shape);
            } catch (NoClassDefFoundError e) {
                throw new WireException(whenMissing, e);
            }
        }
    }
}
