package dev.yonder.objects.thrown;

import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Stack frames as one string, a line each: {@code module/class.method(file:line)}, much as Java prints them. */
final class StackTraceText {
    private static final String NATIVE = "Native Method";
    private static final String UNKNOWN = "Unknown Source";
    private static final int NATIVE_LINE = -2;
    private static final int MAX_LINE = 2_000;

    private StackTraceText() {}

    static String write(StackTraceElement[] frames, int count) {
        StringBuilder text = new StringBuilder(count * 96);
        for (int i = 0; i < count; i++) {
            StackTraceElement frame = frames[i];
            int start = text.length();
            if (frame.getModuleName() != null) {
                text.append(frame.getModuleName()).append('/');
            }
            text.append(frame.getClassName())
                    .append('.')
                    .append(frame.getMethodName())
                    .append('(');
            String file = frame.getFileName();
            text.append(frame.isNativeMethod() ? NATIVE : file == null ? UNKNOWN : file);
            if (frame.getLineNumber() >= 0) {
                text.append(':').append(frame.getLineNumber());
            }
            text.append(')').setLength(Math.min(text.length(), start + MAX_LINE));
            for (int at = text.indexOf("\n", start); at >= 0; at = text.indexOf("\n", at)) {
                text.setCharAt(at, ' ');
            }
            text.append('\n');
        }
        return text.toString();
    }

    /** Returns the frames in {@code text}, followed by the last {@code shared} of {@code previous}. */
    static StackTraceElement[] read(String text, StackTraceElement[] previous, int shared) {
        List<StackTraceElement> frames = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            ThrowableData.requireAtMost(frames.size() + 1L + shared, TableLimits.FRAMES_EACH, "frames in one trace");
            int end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            frames.add(parse(PeerText.printable(text.substring(start, end), MAX_LINE)));
            start = end + 1;
        }
        frames.addAll(Arrays.asList(previous).subList(previous.length - shared, previous.length));
        return frames.toArray(new StackTraceElement[0]);
    }

    /** Any line gives a frame: an odd name must not cost the caller the exception. */
    private static StackTraceElement parse(String line) {
        int open = line.endsWith(")") ? line.lastIndexOf('(') : -1;
        int dot = line.lastIndexOf('.', open);
        if (dot < 0) {
            return new StackTraceElement(line, "", null, -1);
        }
        int slash = line.indexOf('/');
        boolean inModule = slash >= 0 && slash < dot && !line.startsWith("0x", slash + 1);
        String module = inModule ? line.substring(0, slash) : null;
        String type = line.substring(inModule ? slash + 1 : 0, dot);

        int close = line.length() - 1;
        int digits = close;
        while (close - digits < 9 && Character.isDigit(line.charAt(digits - 1))) {
            digits--;
        }
        boolean numbered = digits < close && line.charAt(digits - 1) == ':';
        String file = line.substring(open + 1, numbered ? digits - 1 : close);
        int number = numbered ? Integer.parseInt(line, digits, close, 10) : file.equals(NATIVE) ? NATIVE_LINE : -1;
        boolean named = !file.equals(NATIVE) && !file.equals(UNKNOWN);
        return new StackTraceElement(
                null, module, null, type, line.substring(dot + 1, open), named ? file : null, number);
    }
}
