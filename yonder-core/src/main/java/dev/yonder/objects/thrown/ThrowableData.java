package dev.yonder.objects.thrown;

import dev.yonder.objects.values.CheckedData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One exception as a peer described it, checked for form. It refers to others by their index in the table. */
final class ThrowableData {
    static final int NONE = -1;

    /** Its class, then the superclasses. */
    final List<String> classes = new ArrayList<>();

    final @Nullable String message;

    /** The message beneath an override of {@code getMessage}. */
    final @Nullable String detail;

    final int cause;
    final List<Integer> suppressed = new ArrayList<>();
    final StackTraceElement[] frames;

    /** The trace of another language, as it prints it. */
    final @Nullable String trace;

    /** Boxed values by field key; null if the peer knows of no state. */
    final @Nullable Map<?, ?> fields;

    /** The fields that hold exceptions. */
    final Map<String, Integer> links = new HashMap<>();

    /** The fields that could not be sent, with the reasons. */
    final Map<String, String> lost = new HashMap<>();

    /** Why the writer could not read the whole exception, if so. */
    final @Nullable String broken;

    /** A reference to the reader's own exception, if the peer throws that back. Only {@link #suppressed} is added to it. */
    final @Nullable Object original;

    /** Every index that this entry refers to. */
    final List<Integer> references = new ArrayList<>();

    private ThrowableData(Map<?, ?> map, int index, int tableSize, StackTraceElement[] previousFrames) {
        classes.add(at(map, "class").name());
        for (Object name : list(map, "supers", TableLimits.SUPERCLASSES)) {
            classes.add(new CheckedData(name).name());
        }
        message = at(map, "message").textOrNull();
        detail = map.containsKey("detail") ? at(map, "detail").textOrNull() : message;
        original = map.get("home");
        trace = at(map, "trace").textOrNull();
        broken = at(map, "broken").textOrNull();
        int shared = map.get("shared") == null ? 0 : at(map, "shared").within(0, previousFrames.length);
        frames = StackTraceText.read(
                map.get("frames") == null ? "" : at(map, "frames").text(), previousFrames, shared);

        cause = map.get("cause") == null ? NONE : refer(map.get("cause"), tableSize);
        for (Object other : at(map, "suppressed").listOrEmpty()) {
            suppressed.add(refer(other, tableSize));
        }
        if (references.contains(index)) {
            throw new IllegalArgumentException("exception " + index + " causes or suppresses itself");
        }
        fields = map.get("fields") == null ? null : at(map, "fields").map();
        for (Map.Entry<?, ?> link : mapOrEmpty(map, "links").entrySet()) {
            links.put(new CheckedData(link.getKey()).name(), refer(link.getValue(), tableSize));
        }
        for (Map.Entry<?, ?> loss : mapOrEmpty(map, "lost").entrySet()) {
            lost.put(new CheckedData(loss.getKey()).name(), new CheckedData(loss.getValue()).text());
        }
    }

    /** Returns the table, whose first entry is the exception thrown, or throws {@link IllegalArgumentException}. */
    static List<ThrowableData> readTable(@Nullable Object data) {
        Map<?, ?> first = new CheckedData(data).map();
        List<?> others = list(first, "others", TableLimits.EXCEPTIONS - 1);
        List<ThrowableData> table = new ArrayList<>();
        StackTraceElement[] previousFrames = {};
        long frames = 0;
        long text = 0;
        for (int i = 0; i <= others.size(); i++) {
            Map<?, ?> map = i == 0 ? first : new CheckedData(others.get(i - 1)).map();
            ThrowableData entry = new ThrowableData(map, i, others.size() + 1, previousFrames);
            table.add(entry);
            previousFrames = entry.frames;
            frames += entry.frames.length;
            text += length(entry.message)
                    + (map.containsKey("detail") ? length(entry.detail) : 0)
                    + length(entry.trace);
            requireAtMost(frames, TableLimits.FRAMES, "frames");
            requireAtMost(text, TableLimits.MESSAGE_TEXT_READ, "characters of messages");
        }
        return table;
    }

    static void requireAtMost(long count, int limit, String what) {
        if (count > limit) {
            throw new IllegalArgumentException(count + " " + what + " are above the limit of " + limit);
        }
    }

    private int refer(@Nullable Object data, int tableSize) {
        int index = new CheckedData(data).within(0, tableSize - 1);
        references.add(index);
        return index;
    }

    private static long length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }

    private static CheckedData at(Map<?, ?> map, String key) {
        return new CheckedData(map.get(key));
    }

    private static List<?> list(Map<?, ?> map, String key, int limit) {
        List<?> list = at(map, key).listOrEmpty();
        requireAtMost(list.size(), limit, key);
        return list;
    }

    private static Map<?, ?> mapOrEmpty(Map<?, ?> map, String key) {
        return map.get(key) == null ? Map.of() : at(map, key).map();
    }
}
