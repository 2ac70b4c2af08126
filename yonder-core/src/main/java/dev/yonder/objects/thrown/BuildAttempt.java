package dev.yonder.objects.thrown;

import dev.yonder.objects.thrown.Instantiators.Instantiator;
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
    private final ThrowableLayout layout;

    /** Null unless a superclass replaces the real class. Then it gives that class's name and message, and the reason. */
    private final @Nullable String label;

    private final boolean closesCycle;

    /** A value for each field; null for one that is lost. */
    private final List<@Nullable Object> state = new ArrayList<>();

    /** By the index of its field, why a field is left empty. */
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
            ThrowableLayout layout,
            List<@Nullable Object> values,
            @Nullable String label,
            boolean closesCycle) {
        this.entry = entry;
        this.table = table;
        this.layout = layout;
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
        Instantiator own = entry.fields == null && !layout.properties.isEmpty()
                ? Instantiators.fromMessageAlone(layout.type)
                : null;
        List<Instantiator> instantiators =
                own != null ? List.of(own) : layout.instantiators().all();
        boolean found = (label != null && search(instantiators, label, own == null))
                || search(instantiators, entry.detail, own == null)
                // An override that adds a field's text to the message may add nothing now that the field is empty.
                || (!lost.isEmpty() && search(instantiators, entry.message, false));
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
            Throwable thrown = instantiate(layout.instantiators().blank, entry.detail);
            hasOtherMessage = !Objects.equals(readMessage(thrown), entry.message);
            if (needsMessage && hasOtherMessage) {
                return null;
            }
            for (int i = 0; i < state.size(); i++) {
                if (!layout.properties.get(i).holds(thrown, state.get(i))) {
                    lost.putIfAbsent(i, "no public constructor restores it, and " + closedModule());
                }
            }
            return hasState(thrown, !closesCycle) ? accept(thrown) : null;
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            table.chargeFailure(
                    e instanceof StackOverflowError ? TableLimits.WASTE / 16 : TableLimits.WASTE_PER_ATTEMPT);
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
        return layout.constructed.getModule() + " is not open to Yonder";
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
        lost.forEach((property, why) ->
                noteLoss(thrown, layout.properties.get(property).key(), why));
        if (layout.unreadableField != null) {
            noteLoss(thrown, layout.unreadableField, "it has no getter, and " + closedModule());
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

    private boolean search(List<Instantiator> instantiators, @Nullable String message, boolean remember)
            throws ReflectiveOperationException {
        resolveLinks();
        for (Instantiator instantiator : instantiators) {
            if (follow(instantiator, message)) {
                if (remember) {
                    layout.instantiators().prefer(instantiator);
                }
                return true;
            }
            table.chargeFailure(TableLimits.WASTE_PER_ATTEMPT + (long) entry.suppressed.size());
            if (!table.hasAttemptsLeft()) {
                break;
            }
        }
        return false;
    }

    private boolean follow(Instantiator instantiator, @Nullable String message) {
        try {
            Throwable thrown = instantiate(instantiator, message);
            if (!hasState(thrown, !closesCycle)) {
                return false;
            }
            // In a cycle the message may depend on an exception that is not built yet, so finish() checks it later.
            // Where there are several constructors to choose from, it is needed now.
            if (!hasMessage(thrown) && !(closesCycle && layout.constructed == Throwable.class)) {
                fault = "its message would differ";
                thrown = instantiate(instantiator, undecorated(instantiator));
                if (!hasState(thrown, !closesCycle) || !hasMessage(thrown)) {
                    return false;
                }
            }
            made = thrown;
            return true;
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError e) {
            if (layout.constructed == Throwable.class) {
                fault = "restoring it threw " + e.getClass().getName();
            }
            return false;
        }
    }

    /** Learns what a closed class adds around its constructor's message, and returns the detail without that. */
    private @Nullable String undecorated(Instantiator instantiator) throws ReflectiveOperationException {
        String probed = layout.detail(instantiate(instantiator, PROBE));
        String detail = entry.detail;
        if (probed == null || detail == null || !probed.contains(PROBE)) {
            return null;
        }
        int start = probed.indexOf(PROBE);
        int end = detail.length() - (probed.length() - start - PROBE.length());
        return start <= end ? detail.substring(start, end) : null;
    }

    private Throwable instantiate(Instantiator instantiator, @Nullable String message)
            throws ReflectiveOperationException {
        Throwable thrown = instantiator.make(message, table.built(entry.cause), state);
        fill(thrown);
        return thrown;
    }

    private void resolveLinks() {
        for (int i = 0; i < state.size(); i++) {
            Integer link = entry.links.get(layout.properties.get(i).key());
            if (link != null) {
                state.set(i, table.built(link));
            }
        }
    }

    /** Gives the exception all that exists so far. Calling it again adds the rest. */
    private void fill(Throwable thrown) throws ReflectiveOperationException {
        for (int i = 0; i < state.size(); i++) {
            if (!lost.containsKey(i)) {
                layout.properties.get(i).offer(thrown, state.get(i));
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
            if (!lost.containsKey(i) && !layout.properties.get(i).holds(thrown, state.get(i))) {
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

    /** Throws if any of the exception's texts needs a lost field, since that would break whatever logs it. */
    private @Nullable String readMessage(Throwable thrown) {
        if (!lost.isEmpty()) {
            String unused = thrown.getLocalizedMessage() + thrown;
        }
        return thrown.getMessage();
    }

    /** A replacing superclass that computes its own message keeps it, and the label goes into a suppressed note. */
    private boolean hasMessage(Throwable thrown) {
        String message;
        try {
            message = readMessage(thrown);
        } catch (RuntimeException | StackOverflowError e) {
            table.chargeFailure(e instanceof StackOverflowError ? TableLimits.WASTE / 16 : 0);
            return false;
        }
        showsLabel = label != null && message != null && (message.startsWith(label) || message.endsWith(label));
        boolean right = showsLabel || Objects.equals(message, entry.message);
        table.chargeFailure(right || message == null ? 0 : message.length());
        return right;
    }
}
