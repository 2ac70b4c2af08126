package dev.yonder.objects.thrown;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.thrown.Recipes.Recipe;
import dev.yonder.objects.values.PeerText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An attempt to build one {@link Entry} as one class. What it makes is checked against what the peer saw. */
@SuppressWarnings("ReferenceEquality") // Exceptions are linked by identity.
final class Draft {
    private static final String PROBE = "\0probe\0";

    private final Entry entry;
    private final TableBuilder table;
    private final Shape shape;

    /** For a superclass that stands in: the real class's name and message, and why it did not arrive. */
    private final @Nullable String label;

    private final boolean closesCycle;
    private List<@Nullable Object> state = List.of();
    private @Nullable Throwable made;
    private boolean showsLabel;
    private String fault = "no public constructor restores its state";

    Draft(Entry entry, TableBuilder table, Shape shape, @Nullable String label, boolean closesCycle) {
        this.entry = entry;
        this.table = table;
        this.shape = shape;
        this.label = label;
        this.closesCycle = closesCycle;
    }

    /** Returns the exception, given a value for each slot or null if the peer sent none, or refuses with the reason. */
    Throwable make(@Nullable List<@Nullable Object> values) throws ReflectiveOperationException {
        if (shape.secret != null) {
            throw new RefusedException("its field " + shape.secret + " has no getter, and "
                    + shape.constructed.getModule() + " is not open to Yonder");
        }
        List<Recipe> recipes;
        if (values == null) {
            recipes = List.of(Recipes.fromMessageAlone(shape.type));
        } else {
            state = new ArrayList<>(values);
            recipes = shape.recipes().all();
        }
        boolean found = (label != null && search(recipes, label, values != null))
                || search(recipes, entry.detail, values != null);
        if (!found) {
            throw new RefusedException(fault);
        }
        Throwable thrown = Objects.requireNonNull(made);
        thrown.setStackTrace(entry.frames);
        return thrown;
    }

    boolean finish() {
        try {
            Throwable thrown = Objects.requireNonNull(made);
            resolveLinks();
            fill(thrown);
            return hasState(thrown, true) && hasMessage(thrown);
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            return false;
        }
    }

    void addNotes() {
        Throwable thrown = Objects.requireNonNull(made);
        if (label != null && !showsLabel) {
            thrown.addSuppressed(Traces.note("The peer threw " + label));
        }
        if (entry.trace != null) {
            StringJoiner text = new StringJoiner("\n", "The peer's trace:\n", "");
            entry.trace.lines().forEach(line -> text.add(PeerText.line(line.replace('\t', ' '), line.length())));
            thrown.addSuppressed(Traces.note(text.toString()));
        }
    }

    private boolean search(List<Recipe> recipes, @Nullable String message, boolean remember)
            throws ReflectiveOperationException {
        resolveLinks();
        for (Recipe recipe : recipes) {
            if (follow(recipe, message)) {
                if (remember) {
                    shape.recipes().prefer(recipe);
                }
                return true;
            }
            table.waste(Limits.WASTE_PER_ATTEMPT + (long) entry.suppressed.size());
            if (!table.mayExperiment()) {
                break;
            }
        }
        return false;
    }

    private boolean follow(Recipe recipe, @Nullable String message) {
        try {
            Throwable thrown = instantiate(recipe, message);
            if (!hasState(thrown, !closesCycle)) {
                return false;
            }
            // In a cycle the message may depend on what is missing, so finish judges it, unless it guides a search.
            if (!hasMessage(thrown) && !(closesCycle && shape.constructed == Throwable.class)) {
                fault = "its message would differ";
                thrown = instantiate(recipe, undecorated(recipe));
                if (!hasState(thrown, !closesCycle) || !hasMessage(thrown)) {
                    return false;
                }
            }
            made = thrown;
            return true;
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            if (shape.constructed == Throwable.class) {
                fault = "restoring it threw " + e.getClass().getName();
            }
            return false;
        }
    }

    /** Learns what a closed class adds around its constructor's message, and returns the detail without that. */
    private @Nullable String undecorated(Recipe recipe) throws ReflectiveOperationException {
        String probed = shape.detail(instantiate(recipe, PROBE));
        String detail = entry.detail;
        if (probed == null || detail == null || !probed.contains(PROBE)) {
            return null;
        }
        int start = probed.indexOf(PROBE);
        int end = detail.length() - (probed.length() - start - PROBE.length());
        return start <= end ? detail.substring(start, end) : null;
    }

    private Throwable instantiate(Recipe recipe, @Nullable String message) throws ReflectiveOperationException {
        Throwable thrown = recipe.make(message, table.built(entry.cause), state);
        fill(thrown);
        return thrown;
    }

    private void resolveLinks() {
        for (int i = 0; i < state.size(); i++) {
            Integer link = entry.links.get(shape.slots.get(i).key());
            if (link != null) {
                state.set(i, table.built(link));
            }
        }
    }

    /** Gives the exception all that exists so far. Calling it again adds the rest. */
    private void fill(Throwable thrown) throws ReflectiveOperationException {
        for (int i = 0; i < state.size(); i++) {
            shape.slots.get(i).offer(thrown, state.get(i));
        }
        Throwable cause = table.built(entry.cause);
        if (cause != null && thrown.getCause() != cause) {
            thrown.initCause(cause);
        }
        for (int i = thrown.getSuppressed().length; i < entry.suppressed.size(); i++) {
            Throwable other = table.built(entry.suppressed.get(i));
            if (other == null) {
                break;
            }
            thrown.addSuppressed(other);
        }
    }

    private boolean hasState(Throwable thrown, boolean withCause) throws ReflectiveOperationException {
        for (int i = 0; i < state.size(); i++) {
            if (!shape.slots.get(i).holds(thrown, state.get(i))) {
                return false;
            }
        }
        Throwable cause = thrown.getCause();
        if (withCause && (cause == thrown ? null : cause) != table.built(entry.cause)) {
            fault = "its cause would differ";
            return false;
        }
        return true;
    }

    /** A stand-in whose message is made from its state keeps that message, and has the label in a note. */
    private boolean hasMessage(Throwable thrown) {
        String message;
        try {
            message = thrown.getMessage();
        } catch (RuntimeException | StackOverflowError e) {
            table.waste(e instanceof StackOverflowError ? Limits.WASTE / 16 : 0);
            return false;
        }
        showsLabel = label != null && message != null && (message.startsWith(label) || message.endsWith(label));
        boolean right = showsLabel || Objects.equals(message, entry.message);
        table.waste(right || message == null ? 0 : message.length());
        return right;
    }
}
