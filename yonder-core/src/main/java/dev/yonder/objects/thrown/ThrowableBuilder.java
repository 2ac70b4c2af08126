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

    /** By slot key: the value, or a {@link BuildAttempt.Lost}. Unboxing counts references, so it must not be repeated. */
    private final Map<String, @Nullable Object> unboxed = new HashMap<>();

    private @Nullable BuildAttempt draft;
    private @Nullable Throwable original;

    ThrowableBuilder(ThrowableData entry, TableBuilder table) {
        this.entry = entry;
        this.table = table;
    }

    /** Builds the exception. If it {@code closesCycle}, some that it refers to are missing until {@link #finish}. */
    Throwable build(boolean closesCycle, boolean plainOnly) {
        if (entry.home != null) {
            original = (Throwable) Objects.requireNonNull(table.fields.unbox(entry.home, Throwable.class));
            return original;
        }
        String name = PeerText.printable(entry.classes.get(0), MAX_SHOWN);
        String why = null;
        for (Class<?> type = nearestKnown(); type != null && type != Object.class; type = type.getSuperclass()) {
            if (Modifier.isAbstract(type.getModifiers()) || table.exceptionClass(type.getName()) != type) {
                continue;
            }
            try {
                ThrowableLayout shape = ThrowableLayout.of(type);
                if (plainOnly && !shape.isPlain()) {
                    throw new RefusedException("it is part of a cycle of exceptions that cannot be rebuilt");
                }
                if (!table.mayExperiment() && !shape.isPlain()) {
                    throw new RefusedException("too many of the exceptions sent with it could not be rebuilt");
                }
                return buildAs(
                        shape, type.getName().equals(entry.classes.get(0)) ? null : label(name, why), closesCycle);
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
    private Throwable buildAs(ThrowableLayout shape, @Nullable String label, boolean closesCycle)
            throws ReflectiveOperationException {
        List<@Nullable Object> state = state(shape);
        draft = new BuildAttempt(entry, table, shape, state, label, closesCycle);
        Throwable thrown = draft.makeExact();
        if (thrown == null) {
            thrown = draft.makePartial(true);
        }
        Class<?> subclass = thrown == null ? FixedMessage.subclassOf(shape.type) : null;
        if (subclass != null) {
            ThrowableLayout fixed = ThrowableLayout.of(subclass);
            String name = PeerText.printable(entry.classes.get(0), MAX_SHOWN);
            String text = entry.message == null ? name : name + ": " + entry.message;
            for (ThrowableField slot : fixed.slots.subList(state.size(), fixed.slots.size())) {
                state.add(slot.key().equals(FixedMessage.MESSAGE) ? entry.message : text);
            }
            draft = new BuildAttempt(entry, table, fixed, state, label, closesCycle);
            thrown = draft.makeExact();
        }
        if (thrown == null) {
            thrown = draft.makePartial(false);
        }
        if (thrown == null) {
            throw new RefusedException(draft.fault());
        }
        return thrown;
    }

    /** Links what was missing, and returns whether the exception is right. */
    boolean finish() {
        return draft == null || draft.finish();
    }

    /** Notes come last, since a message may count the suppressed exceptions. */
    void addNotes() {
        if (original == null) {
            Objects.requireNonNull(draft).addNotes();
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

    /** Returns a value for each slot, with null for those that hold exceptions. */
    private List<@Nullable Object> state(ThrowableLayout shape) {
        List<@Nullable Object> state = new ArrayList<>();
        for (ThrowableField slot : shape.slots) {
            if (!entry.links.containsKey(slot.key()) && !unboxed.containsKey(slot.key())) {
                unboxed.put(slot.key(), unbox(slot));
            }
            state.add(unboxed.get(slot.key()));
        }
        return state;
    }

    private @Nullable Object unbox(ThrowableField slot) {
        if (entry.fields == null || !entry.fields.containsKey(slot.key())) {
            return new BuildAttempt.Lost(entry.lost.getOrDefault(slot.key(), "the peer did not send it"));
        }
        String obstacle = slot instanceof ThrowableField.OfField own ? Access.whyUnsettable(own.field()) : null;
        if (obstacle != null) {
            return new BuildAttempt.Lost(obstacle);
        }
        try {
            return table.fields.unboxField(entry.fields.get(slot.key()), slot.declared(), slot.owner());
        } catch (RuntimeException | LinkageError e) {
            return new BuildAttempt.Lost(PeerText.reason(e));
        }
    }
}
