package dev.yonder.wire.util;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes values for error messages. A peer's text is cut short and escaped, so it is safe in a log. */
public final class Descriptions {
    private static final int QUOTED_LENGTH = 60;

    private Descriptions() {}

    public static String describe(@Nullable Object value) {
        if (value instanceof String text) return '"' + printable(text, QUOTED_LENGTH) + '"';
        if (value instanceof List<?> list) return "a list of " + list.size();
        if (value instanceof Map) return "an object";
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return printable(String.valueOf(value), QUOTED_LENGTH);
        }
        return "a " + value.getClass().getTypeName();
    }

    public static String printable(String text, int maxLength) {
        StringBuilder safe = new StringBuilder();
        int taken = 0;
        while (taken < text.length() && safe.length() < maxLength) {
            char c = text.charAt(taken++);
            safe.append(c >= ' ' && c <= '~' ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return safe + (taken < text.length() ? "..." : "");
    }
}
