package dev.yonder.env.gym;

import dev.yonder.wire.Dialect;
import dev.yonder.wire.Wire;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The form in which bytes pass between a driver and Python. Few bytes cross as Base64 text, because Python takes a
 * short cut for messages that hold nothing but strings and numbers. Many bytes cross as an array.
 */
public final class Payloads {
    private static final int LARGEST_TEXT = 2048;

    private Payloads() {}

    /** Returns the payload of a frame that holds {@code value}. */
    public static Object of(@Nullable Object value) {
        try {
            return ofBytes(Wire.dumps(value));
        } catch (WireException e) {
            throw new WireException(
                    "the env's result cannot be sent: " + e.getMessage() + "; build it from numbers, strings,"
                            + " enums, records, arrays, lists and maps",
                    e);
        }
    }

    /** Returns the value in the frame that {@code payload} holds. */
    public static @Nullable Object value(String payload) {
        return Wire.loads(bytes(payload), Dialect.UNIENV.withCompressedArrays(false));
    }

    /** The payload may borrow {@code bytes}. */
    static Object ofBytes(byte[] bytes) {
        return bytes.length <= LARGEST_TEXT
                ? Base64.getEncoder().encodeToString(bytes)
                : NdArray.wrap(DType.UINT8, bytes, bytes.length);
    }

    static byte[] bytes(String payload) {
        return Base64.getDecoder().decode(payload);
    }
}
