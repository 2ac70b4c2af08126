package dev.yonder.wire;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The codecs by name. A built-in one, and the library behind it, loads when it is first asked for. */
final class Codecs {
    private static final Map<String, ArrayCodec> REGISTERED = new ConcurrentHashMap<>();

    private Codecs() {}

    static void register(String name, ArrayCodec codec) {
        if (name.equals("jpeg")
                || name.equals("lz4")
                || !REGISTERED.computeIfAbsent(name, absent -> codec).equals(codec)) {
            throw new IllegalArgumentException("another codec is already named " + name);
        }
    }

    static ArrayCodec named(String name) {
        ArrayCodec codec = switch (name) {
            case "jpeg" -> JpegCodec.INSTANCE;
            case "lz4" -> lz4();
            default -> REGISTERED.get(name);
        };
        if (codec == null) {
            throw new IllegalArgumentException(
                    "unknown codec " + Refusals.describe(name) + "; register it on both peers");
        }
        return codec;
    }

    private static ArrayCodec lz4() {
        try {
            return Lz4Codec.INSTANCE;
        } catch (NoClassDefFoundError e) {
            throw new WireException(
                    "the lz4 codec needs the dependency at.yawk.lz4:lz4-java (module org.lz4.java); add it", e);
        }
    }
}
