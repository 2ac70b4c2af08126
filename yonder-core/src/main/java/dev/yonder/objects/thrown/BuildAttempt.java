package dev.yonder.objects.thrown;

import dev.yonder.objects.thrown.Instantiators.Recipe;
import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An attempt to build one {@link ThrowableData} as one class. What it makes is checked against what the peer saw. */
@SuppressWarnings("ReferenceEquality") // Exceptions are linked by identity.
final class BuildAttempt {
    private static final String PROBE = "\0probe\0";
    private static final int MAX_REASON = 1_000;

    private final ThrowableData entry;
    private final TableBuilder table;
    private final ThrowableLayout shape;

    /** For a superclass that stands in: the real class's name and message, and why it did not arrive. */
    private final @Nullable String label;

    private final boolean closesCycle;

    /** A value for each slot; null for one that is lost. */
    private final List<@Nullable Object> state = new ArrayList<>();

    /** By the index of its slot, why a field is left empty. */
    private final Map<Integer, String> lost = new TreeMap<>();

    private @Nullable Throwable made;
    private boolean showsLabel;
    private boolean hasOtherMessage;
    private String fault = "no public constructor restores its state";

    /** Takes the place of a value that did not cross. */
    record Lost(String reason) {}

    BuildAttempt(
            ThrowableData entry,
            TableBuilder table,
            ThrowableLayout shape,
            List<@Nullable Object> values,
            @Nullable String label,
            boolean closesCycle) {
        this.entry = entry;
        this.table = table;
        this.shape = shape;
        this.label = label;
        this.closesCycle = closesCycle;
        for (Object value : values) {
            if (value instanceof Lost loss) {
                lost.put(state.size(), loss.reason());
            }
            state.add(value instanceof Lost ? null : value);
        }
    }

    /** Returns an exception with the peer's message and all the state that arrived, or null if there is no way. */
    @Nullable
    Throwable makeExact() throws ReflectiveOperationException {
        Recipe own = entry.fields == null && !shape.slots.isEmpty() ? Instantiators.fromMessageAlone(shape.type) : null;
        List<Recipe> recipes = own != null ? List.of(own) : shape.recipes().all();
        boolean found = (label != null && search(recipes, label, own == null))
                || search(recipes, entry.detail, own == null)
                // An override that adds a field's text to the message may add nothing now that the field is empty.
                || (!lost.isEmpty() && search(recipes, entry.message, false));
        if (found && own != null) {
            lost.clear();
            state.clear();
        }
        return found ? accept(Objects.requireNonNull(made)) : null;
    }

    /** Runs no constructor of the class, and counts as lost what only one of those could have set. */
    @Nullable
    Throwable makePartial(boolean needsMessage) {
        try {
            Throwable thrown = instantiate(shape.recipes().blank, entry.detail);
            // An exception whose message cannot be read would break whatever logs it.
            hasOtherMessage = !Objects.equals(thrown.getMessage(), entry.message);
            if (needsMessage && hasOtherMessage) {
                return null;
            }
            for (int i = 0; i < state.size(); i++) {
                if (!shape.slots.get(i).holds(thrown, state.get(i))) {
                    lost.putIfAbsent(i, "no public constructor restores it, and " + closedModule());
                }
            }
            return hasState(thrown, !closesCycle) ? accept(thrown) : null;
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            table.waste(e instanceof StackOverflowError ? TableLimits.WASTE / 16 : TableLimits.WASTE_PER_ATTEMPT);
            fault = "restoring it threw " + e.getClass().getName();
            return null;
        }
    }

    /** Says why no exception could be made. */
    String fault() {
        return fault;
    }

    private Throwable accept(Throwable thrown) {
        thrown.setStackTrace(entry.frames);
        made = thrown;
        return thrown;
    }

    private String closedModule() {
        return shape.constructed.getModule() + " is not open to Yonder";
    }

    boolean finish() {
        try {
            Throwable thrown = Objects.requireNonNull(made);
            resolveLinks();
            fill(thrown);
            return hasState(thrown, true) && (hasOtherMessage || hasMessage(thrown));
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            return false;
        }
    }

    void addNotes() {
        Throwable thrown = Objects.requireNonNull(made);
        if (label != null && !showsLabel) {
            thrown.addSuppressed(Traces.note("The peer threw " + label));
        }
        if (hasOtherMessage && label == null) {
            thrown.addSuppressed(Traces.note("The peer's message was: " + entry.message));
        }
        lost.forEach((slot, why) -> noteLoss(thrown, shape.slots.get(slot).key(), why));
        if (shape.secret != null) {
            noteLoss(thrown, shape.secret, "it has no getter, and " + closedModule());
        }
        if (entry.broken != null) {
            String why = PeerText.printable(entry.broken, MAX_REASON);
            thrown.addSuppressed(Traces.note("The peer could not send all of this exception: " + why));
        }
        if (entry.trace != null) {
            StringJoiner text = new StringJoiner("\n", "The peer's trace:\n", "");
            entry.trace.lines().forEach(line -> text.add(PeerText.printable(line.replace('\t', ' '), line.length())));
            thrown.addSuppressed(Traces.note(text.toString()));
        }
    }

    private static void noteLoss(Throwable thrown, String field, String why) {
        thrown.addSuppressed(Traces.note(
                "The field " + field + " did not cross, and is empty here: " + PeerText.printable(why, MAX_REASON)));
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
            table.waste(TableLimits.WASTE_PER_ATTEMPT + (long) entry.suppressed.size());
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
            if (!lost.containsKey(i)) {
                shape.slots.get(i).offer(thrown, state.get(i));
            }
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
            if (!lost.containsKey(i) && !shape.slots.get(i).holds(thrown, state.get(i))) {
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
            table.waste(e instanceof StackOverflowError ? TableLimits.WASTE / 16 : 0);
            return false;
        }
        showsLabel = label != null && message != null && (message.startsWith(label) || message.endsWith(label));
        boolean right = showsLabel || Objects.equals(message, entry.message);
        table.waste(right || message == null ? 0 : message.length());
        return right;
    }
}
