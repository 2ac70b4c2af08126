package dev.yonder.objects.thrown;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.subclass.FixedMessage;
import dev.yonder.objects.types.Access;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the class that one {@link ThrowableData} arrives as: its own, or the nearest superclass that comes out right. */
final class ThrowableBuilder {
    private static final int MAX_SHOWN = 1_000;

    private final ThrowableData entry;
    private final TableBuilder table;

    /** By field key: the value, or a {@link BuildAttempt.Lost}. Unboxing counts references, so it must not be repeated. */
    private final Map<String, @Nullable Object> unboxed = new HashMap<>();

    private @Nullable BuildAttempt attempt;
    private @Nullable Throwable original;

    ThrowableBuilder(ThrowableData entry, TableBuilder table) {
        this.entry = entry;
        this.table = table;
    }

    /** Builds the exception. If it {@code closesCycle}, some that it refers to are missing until {@link #finish}. */
    Throwable build(boolean closesCycle, boolean plainOnly) {
        if (entry.original != null) {
            original = (Throwable) Objects.requireNonNull(table.fields.unbox(entry.original, Throwable.class));
            return original;
        }
        String name = PeerText.printable(entry.classes.get(0), MAX_SHOWN);
        String why = null;
        for (Class<?> type = nearestKnown(); type != null && type != Object.class; type = type.getSuperclass()) {
            if (Modifier.isAbstract(type.getModifiers()) || table.exceptionClass(type.getName()) != type) {
                continue;
            }
            try {
                ThrowableLayout layout = ThrowableLayout.of(type);
                if (plainOnly && !layout.isPlain()) {
                    throw new RefusedException("it is part of a cycle of exceptions that cannot be rebuilt");
                }
                if (!table.hasAttemptsLeft() && !layout.isPlain()) {
                    throw new RefusedException("too many of the exceptions sent with it could not be rebuilt");
                }
                return buildAs(
                        layout, type.getName().equals(entry.classes.get(0)) ? null : label(name, why), closesCycle);
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                why = why != null
                        ? why
                        : e instanceof RefusedException
                                ? PeerText.reason(e)
                                : "building it threw " + e.getClass().getName();
            }
        }
        throw new RefusedException("The peer threw " + name + ", and no class that could stand for it is known here");
    }

    /** Tries the most faithful way first. Any of them lets a {@code catch} of this class run. */
    private Throwable buildAs(ThrowableLayout layout, @Nullable String label, boolean closesCycle)
            throws ReflectiveOperationException {
        List<@Nullable Object> state = state(layout);
        attempt = new BuildAttempt(entry, table, layout, state, label, closesCycle);
        Throwable thrown = attempt.makeExact();
        if (thrown == null) {
            thrown = attempt.makePartial(true);
        }
        Class<?> subclass = thrown == null ? FixedMessage.subclassOf(layout.type) : null;
        if (subclass != null) {
            ThrowableLayout fixed = ThrowableLayout.of(subclass);
            String text = label(PeerText.printable(entry.classes.get(0), MAX_SHOWN), null);
            for (ThrowableField property : fixed.properties.subList(state.size(), fixed.properties.size())) {
                state.add(property.key().equals(FixedMessage.MESSAGE) ? entry.message : text);
            }
            attempt = new BuildAttempt(entry, table, fixed, state, label, closesCycle);
            thrown = attempt.makeExact();
        }
        if (thrown == null) {
            thrown = attempt.makePartial(false);
        }
        if (thrown == null) {
            throw new RefusedException(attempt.fault());
        }
        return thrown;
    }

    /** Links what was missing, and returns whether the exception is right. */
    boolean finish() {
        return attempt == null || attempt.finish();
    }

    /** Notes come last, since a message may count the suppressed exceptions. */
    void addNotes() {
        if (original == null) {
            Objects.requireNonNull(attempt).addNotes();
            return;
        }
        for (int index : entry.suppressed) {
            original.addSuppressed(table.built(index));
        }
    }

    private String label(String name, @Nullable String why) {
        String label = entry.message == null ? name : name + ": " + entry.message;
        return why == null ? label : label + " [arrived as a superclass, because " + why + "]";
    }

    private @Nullable Class<?> nearestKnown() {
        for (String name : entry.classes) {
            Class<?> type = table.exceptionClass(name);
            if (type != null) {
                return type;
            }
        }
        return table.exceptionClass(RuntimeException.class.getName());
    }

    /** Returns a value for each field, with null for those that hold exceptions. */
    private List<@Nullable Object> state(ThrowableLayout layout) {
        List<@Nullable Object> state = new ArrayList<>();
        for (ThrowableField property : layout.properties) {
            if (!entry.links.containsKey(property.key()) && !unboxed.containsKey(property.key())) {
                unboxed.put(property.key(), unbox(property));
            }
            state.add(unboxed.get(property.key()));
        }
        return state;
    }

    private @Nullable Object unbox(ThrowableField property) {
        if (entry.fields == null || !entry.fields.containsKey(property.key())) {
            return new BuildAttempt.Lost(entry.lost.getOrDefault(property.key(), "the peer did not send it"));
        }
        String obstacle = property instanceof ThrowableField.OfField own ? Access.whyUnsettable(own.field()) : null;
        if (obstacle != null) {
            return new BuildAttempt.Lost(obstacle);
        }
        try {
            return table.fields.unboxField(entry.fields.get(property.key()), property.declared(), property.owner());
        } catch (RuntimeException | LinkageError e) {
            return new BuildAttempt.Lost(PeerText.reason(e));
        }
    }
}
