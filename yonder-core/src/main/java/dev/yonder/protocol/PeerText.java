package dev.yonder.protocol;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Keeps a peer's text from forging log lines or steering a terminal. */
public final class PeerText {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_REASON = 400;

    private PeerText() {}

    /** Returns a stack trace for the log. Any exception may be a peer's, or quote one, so no line of it starts a line. */
    public static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text) {
            @Override
            public void println(@Nullable Object line) {
                write(System.lineSeparator() + "    "
                        + printable(String.valueOf(line).replace("\t", "    ")));
            }
        });
        return text.toString();
    }

    /** Returns one short line that says what {@code failure} was; its message may quote the peer. */
    public static String reason(Throwable failure) {
        String message = failure.getMessage();
        return message == null ? failure.getClass().getName() : printable(message, MAX_REASON);
    }

    /** Returns {@code value} as one line of bounded length, with control characters escaped. */
    public static String printable(@Nullable Object value) {
        return printable(String.valueOf(value), MAX_LENGTH);
    }

    public static String printable(String text, int limit) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < Math.min(text.length(), limit); i++) {
            char c = text.charAt(i);
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    line.append(String.format("\\u%04x", (int) c));
                default -> line.append(c);
            }
        }
        return text.length() > limit ? line + "..." : line.toString();
    }
}
