package dev.yonder.cli.format;

/** The character that some editors put at the start of a UTF-8 file, and that is no part of its text. */
public final class ByteOrderMark {
    private ByteOrderMark() {}

    public static String strip(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
