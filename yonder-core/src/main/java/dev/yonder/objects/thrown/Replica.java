package dev.yonder.objects.thrown;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.values.PeerText;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the class that one {@link Entry} arrives as: its own, or the nearest superclass that comes out right. */
final class Replica {
    private static final int MAX_SHOWN = 1_000;

    private final Entry entry;
    private final TableBuilder table;

    /** By slot key: the value, or the {@link Refusal}. Unboxing counts references, so it must not be repeated. */
    private final Map<String, @Nullable Object> unboxed = new HashMap<>();

    private @Nullable Draft draft;
    private @Nullable Throwable original;

    private record Refusal(String reason) {}

    Replica(Entry entry, TableBuilder table) {
        this.entry = entry;
        this.table = table;
    }

    /** Builds the exception. If it {@code closesCycle}, some that it refers to are missing until {@link #finish}. */
    Throwable build(boolean closesCycle, boolean plainOnly) {
        if (entry.home != null) {
            original = (Throwable) Objects.requireNonNull(table.fields.unbox(entry.home, Throwable.class));
            return original;
        }
        String name = PeerText.line(entry.classes.get(0), MAX_SHOWN);
        String why = entry.broken == null ? null : PeerText.line(entry.broken, MAX_SHOWN);
        for (Class<?> type = nearestKnown(); type != null && type != Object.class; type = type.getSuperclass()) {
            boolean real = type.getName().equals(entry.classes.get(0));
            if ((real && why != null) || Modifier.isAbstract(type.getModifiers()) || known(type.getName()) != type) {
                continue;
            }
            try {
                Shape shape = Shape.of(type);
                if (plainOnly && !shape.isPlain()) {
                    throw new RefusedException("it is part of a cycle of exceptions that cannot be rebuilt");
                }
                if (!table.mayExperiment() && !shape.isPlain()) {
                    throw new RefusedException("too many of the exceptions sent with it could not be rebuilt");
                }
                draft = new Draft(entry, table, shape, real ? null : label(name, why), closesCycle);
                return draft.make(entry.fields == null && !shape.slots.isEmpty() ? null : state(shape));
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
            Class<?> type = known(name);
            if (type != null) {
                return type;
            }
        }
        return known(RuntimeException.class.getName());
    }

    private @Nullable Class<?> known(String name) {
        Class<?> type = table.fields.knownClass(name);
        return type != null && Throwable.class.isAssignableFrom(type) ? type : null;
    }

    /** Returns a value for each slot, with null for those that hold exceptions. */
    private List<@Nullable Object> state(Shape shape) {
        List<@Nullable Object> state = new ArrayList<>();
        for (Slot slot : shape.slots) {
            if (!entry.links.containsKey(slot.key()) && !unboxed.containsKey(slot.key())) {
                unboxed.put(slot.key(), unbox(slot));
            }
            Object value = unboxed.get(slot.key());
            if (value instanceof Refusal refusal) {
                throw new RefusedException("its field " + slot.key() + " cannot cross: " + refusal.reason());
            }
            state.add(value);
        }
        return state;
    }

    private @Nullable Object unbox(Slot slot) {
        if (entry.fields == null || !entry.fields.containsKey(slot.key())) {
            return new Refusal(entry.lost.getOrDefault(slot.key(), "the peer's class does not have it"));
        }
        try {
            return table.fields.unbox(entry.fields.get(slot.key()), slot.declared());
        } catch (RuntimeException e) {
            return new Refusal(PeerText.reason(e));
        }
    }
}
