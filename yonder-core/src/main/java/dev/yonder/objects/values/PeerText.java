package dev.yonder.objects.values;

/** Makes text that a peer chose safe to show in a log or a terminal. */
public final class PeerText {
    private static final int MAX_REASON = 400;

    private PeerText() {}

    /** Returns {@code text} cut to {@code limit} characters, with a question mark for each control character. */
    public static String line(String text, int limit) {
        char[] shown = (text.length() > limit ? text.substring(0, limit) + "..." : text).toCharArray();
        for (int i = 0; i < shown.length; i++) {
            char c = shown[i];
            if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || Character.getType(c) == Character.FORMAT) {
                shown[i] = '?';
            }
        }
        return new String(shown);
    }

    /** Returns one short line that says what {@code failure} was; its message may quote the peer. */
    public static String reason(Throwable failure) {
        String message = failure.getMessage();
        return message == null ? failure.getClass().getName() : line(message, MAX_REASON);
    }
}
