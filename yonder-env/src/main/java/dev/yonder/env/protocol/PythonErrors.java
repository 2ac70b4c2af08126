package dev.yonder.env.protocol;

import dev.yonder.api.YonderException;
import dev.yonder.env.RemoteFailure;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Function;

/** Translates between Java's exceptions and the names that UniEnv's peers use. */
public final class PythonErrors {
    private static final int LONGEST_MESSAGE = 4000;
    private static final int LONGEST_TRACE = 8000;

    private record Pair(String name, Class<?> type, Function<String, RuntimeException> create) {}

    /** The first row that fits counts, in either direction. */
    private static final List<Pair> PAIRS = List.of(
            new Pair("ValueError", IllegalArgumentException.class, IllegalArgumentException::new),
            new Pair("TypeError", ClassCastException.class, ClassCastException::new),
            new Pair("IndexError", IndexOutOfBoundsException.class, IndexOutOfBoundsException::new),
            new Pair("KeyError", NoSuchElementException.class, NoSuchElementException::new),
            new Pair("NotImplementedError", UnsupportedOperationException.class, UnsupportedOperationException::new),
            new Pair("AttributeError", UnsupportedOperationException.class, UnsupportedOperationException::new),
            new Pair("RuntimeError", IllegalStateException.class, IllegalStateException::new),
            new Pair("ArithmeticError", ArithmeticException.class, ArithmeticException::new),
            new Pair("WireError", WireException.class, WireException::new));

    private PythonErrors() {}

    /** As in Python, the traceback ends with the type and the message. */
    public static Failure describe(Throwable thrown) {
        String type = thrown instanceof RemoteFailure named ? named.type() : nameOf(thrown);
        String message = cut(
                thrown instanceof RemoteFailure named
                        ? named.reason()
                        : Objects.requireNonNullElse(thrown.getMessage(), ""),
                LONGEST_MESSAGE);
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return new Failure(type, message, cut(trace.toString(), LONGEST_TRACE) + type + ": " + message + "\n");
    }

    public static RuntimeException rebuild(Failure failure) {
        YonderException own = failure.toLibraryException();
        if (own != null) {
            return own;
        }
        RemoteFailure remote = new RemoteFailure(failure.type(), failure.message(), failure.traceback());
        for (Pair pair : PAIRS) {
            if (pair.name.equals(failure.type())) {
                RuntimeException local = pair.create.apply(PeerText.printable(failure.message()));
                local.initCause(remote);
                return local;
            }
        }
        return remote;
    }

    /** Returns the error for an unknown name. The extra quotes match how Python prints a {@code KeyError}. */
    public static RemoteFailure noSuch(String what, Object name) {
        return new RemoteFailure("KeyError", "\"No " + what + " named '" + PeerText.printable(name) + "'\"");
    }

    private static String nameOf(Throwable thrown) {
        return PAIRS.stream()
                .filter(pair -> pair.type.isInstance(thrown))
                .map(Pair::name)
                .findFirst()
                .orElse(simpleName(thrown.getClass()));
    }

    private static String simpleName(Class<?> type) {
        return (type.isAnonymousClass() ? type.getSuperclass() : type).getSimpleName();
    }

    private static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...\n";
    }
}
