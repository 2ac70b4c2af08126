package dev.yonder.wire;

import dev.yonder.wire.util.Descriptions;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions with which a frame is refused. */
final class WireErrors {
    private static final int REASON_LENGTH = 400;

    private WireErrors() {}

    static WireException aboveLimit(String actual, String setting, long limit) {
        return new WireException(actual + " is above " + setting + " (" + limit + "); raise it on both peers");
    }

    static WireException malformed(String reason) {
        return new WireException("malformed frame: " + Descriptions.printable(reason, REASON_LENGTH));
    }

    /** The cause is left out because its message may hold a peer's raw text. */
    static WireException malformed(Exception reason) {
        return malformed(reason.getMessage() == null ? reason.toString() : reason.getMessage());
    }

    static WireException expected(String place, String expected, @Nullable Object actual) {
        return malformed(place + " must be " + expected + ", not " + Descriptions.describe(actual));
    }
}
