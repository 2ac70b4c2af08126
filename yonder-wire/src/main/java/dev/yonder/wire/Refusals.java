package dev.yonder.wire;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words the reasons for refusing a frame. A peer's text is cut short and escaped, so it is safe in a log. */
final class Refusals {
    private static final int QUOTED_LENGTH = 60;
    private static final int REASON_LENGTH = 400;

    private Refusals() {}

    static WireException aboveLimit(String actual, String setting, long limit) {
        return new WireException(actual + " is above " + setting + " (" + limit + "); raise it on both peers");
    }

    static WireException malformed(String reason) {
        return new WireException("malformed frame: " + printable(reason, REASON_LENGTH));
    }

    /** The cause is left out because its message may hold a peer's raw text. */
    static WireException malformed(Exception reason) {
        return malformed(reason.getMessage() == null ? reason.toString() : reason.getMessage());
    }

    static WireException expected(String place, String expected, @Nullable Object actual) {
        return malformed(place + " must be " + expected + ", not " + describe(actual));
    }

    static String describe(@Nullable Object value) {
        if (value instanceof String text) return '"' + printable(text, QUOTED_LENGTH) + '"';
        if (value instanceof List<?> list) return "a list of " + list.size();
        if (value instanceof Map) return "an object";
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return printable(String.valueOf(value), QUOTED_LENGTH);
        }
        return "a " + value.getClass().getTypeName();
    }

    private static String printable(String text, int maxLength) {
        StringBuilder safe = new StringBuilder();
        int taken = 0;
        while (taken < text.length() && safe.length() < maxLength) {
            char c = text.charAt(taken++);
            safe.append(c >= ' ' && c <= '~' ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return safe + (taken < text.length() ? "..." : "");
    }
}
