package dev.yonder.objects.thrown;

import dev.yonder.objects.subclass.FixedMessage;
import dev.yonder.objects.thrown.Throwables.FieldWriter;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Flattens an exception and those it refers to into a table of {@link ThrowableData entries}, which refer by index. */
final class TableWriter {
    private final FieldWriter fields;
    private final List<Throwable> table = new ArrayList<>();
    private final IdentityHashMap<Throwable, Integer> indexes = new IdentityHashMap<>();
    private StackTraceElement[] previousFrames = {};
    private int framesLeft = TableLimits.FRAMES;
    private int textLeft = TableLimits.MESSAGE_TEXT;

    TableWriter(FieldWriter fields) {
        this.fields = fields;
    }

    Map<String, @Nullable Object> write(Throwable thrown) {
        indexOf(thrown);
        Map<String, @Nullable Object> first = entry(thrown);
        List<Object> others = new ArrayList<>();
        for (int i = 1; i < table.size(); i++) {
            others.add(entry(table.get(i)));
        }
        if (!others.isEmpty()) {
            first.put("others", others);
        }
        return first;
    }

    private int indexOf(Throwable thrown) {
        Integer known = indexes.get(thrown);
        if (known != null) {
            return known;
        }
        if (table.size() < TableLimits.EXCEPTIONS - 1) {
            indexes.put(thrown, table.size());
            table.add(thrown);
        } else if (table.size() < TableLimits.EXCEPTIONS) {
            table.add(Traces.note(
                    "Further exceptions were left out: at most " + TableLimits.EXCEPTIONS + " cross at once"));
        }
        return table.size() - 1;
    }

    private Map<String, @Nullable Object> entry(Throwable thrown) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        entry.put("class", FixedMessage.realClassOf(thrown).getName());
        Throwables.Homecoming homecoming = fields.homecoming(thrown);
        if (homecoming != null) {
            entry.put("home", homecoming.original());
            putSuppressed(thrown, homecoming.suppressed(), entry);
            previousFrames = new StackTraceElement[0];
            return entry;
        }
        entry.put("supers", superclasses(FixedMessage.realClassOf(thrown)));
        for (Part part : Part.values()) {
            try {
                switch (part) {
                    case MESSAGE -> putMessage(thrown, entry);
                    case RELATIVES -> putRelatives(thrown, entry);
                    case FRAMES -> putFrames(thrown, entry);
                    case STATE -> putState(thrown, entry);
                }
            } catch (Throwable e) { // An override may throw anything, and the other parts are still worth having.
                entry.put("broken", "reading it threw " + e.getClass().getName());
            }
        }
        return entry;
    }

    private static List<String> superclasses(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Class<?> parent = type.getSuperclass(); parent != Object.class; parent = parent.getSuperclass()) {
            names.add(parent.getName());
        }
        return names.subList(Math.max(0, names.size() - TableLimits.SUPERCLASSES), names.size());
    }

    private void putMessage(Throwable thrown, Map<String, @Nullable Object> entry) throws ReflectiveOperationException {
        String message = thrown.getMessage();
        entry.put("message", bounded(message));
        String detail = ThrowableLayout.of(thrown.getClass()).detail(thrown);
        if (!Objects.equals(detail, message)) {
            entry.put("detail", bounded(detail));
        }
    }

    private @Nullable String bounded(@Nullable String text) {
        if (text == null) {
            return null;
        }
        int kept = Math.min(text.length(), Math.max(textLeft, TableLimits.SHORT_MESSAGE));
        textLeft -= kept;
        return kept == text.length()
                ? text
                : text.substring(0, kept) + "... (" + (text.length() - kept) + " characters left out)";
    }

    @SuppressWarnings("ReferenceEquality") // An override of getCause may return the exception itself.
    private void putRelatives(Throwable thrown, Map<String, @Nullable Object> entry) {
        putSuppressed(thrown, 0, entry);
        Throwable cause = thrown.getCause();
        if (cause != null && cause != thrown) {
            entry.put("cause", indexOf(cause));
        }
    }

    private void putSuppressed(Throwable thrown, int first, Map<String, @Nullable Object> entry) {
        List<Integer> suppressed = new ArrayList<>();
        Throwable[] all = thrown.getSuppressed();
        for (int i = first; i < all.length; i++) {
            int index = indexOf(all[i]);
            suppressed.add(index);
            if (index == TableLimits.EXCEPTIONS - 1) {
                break;
            }
        }
        if (!suppressed.isEmpty()) {
            entry.put("suppressed", suppressed);
        }
    }

    private void putFrames(Throwable thrown, Map<String, @Nullable Object> entry) {
        StackTraceElement[] previous = previousFrames;
        previousFrames = new StackTraceElement[0];
        StackTraceElement[] frames = thrown.getStackTrace();
        frames = Arrays.copyOf(frames, Math.min(frames.length, Math.min(framesLeft, TableLimits.FRAMES_EACH)));
        framesLeft -= frames.length;
        int shared = Traces.commonEnd(frames, previous);
        entry.put("frames", StackTraceText.write(frames, frames.length - shared));
        if (shared > 0) {
            entry.put("shared", shared);
        }
        previousFrames = frames;
    }

    private void putState(Throwable thrown, Map<String, @Nullable Object> entry) {
        List<ThrowableField> properties = ThrowableLayout.of(FixedMessage.realClassOf(thrown)).properties;
        if (properties.isEmpty()) {
            return;
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        entry.put("fields", values); // First, so that an Error below never reads as "this peer has no state".
        Map<String, Integer> links = new LinkedHashMap<>();
        Map<String, String> lost = new LinkedHashMap<>();
        for (ThrowableField property : properties) {
            try {
                Object value = property.get(thrown);
                if (value instanceof Throwable other) {
                    links.put(property.key(), indexOf(other));
                } else {
                    Type shown = property.shown();
                    values.put(
                            property.key(),
                            shown != null ? fields.box(value, shown) : fields.boxPrivate(value, property.declared()));
                }
            } catch (ReflectiveOperationException | RuntimeException e) {
                lost.put(property.key(), PeerText.reason(e));
            }
        }
        if (!links.isEmpty()) {
            entry.put("links", links);
        }
        if (!lost.isEmpty()) {
            entry.put("lost", lost);
        }
    }

    private enum Part {
        MESSAGE,
        RELATIVES,
        FRAMES,
        STATE
    }
}
