package dev.yonder.objects;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.subclass.FixedMessage;
import dev.yonder.objects.thrown.Throwables;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tagged;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Exceptions as values, and the library's own as a caller gets them. */
final class Exceptions {
    /** The exception that a copy was made of, and how many suppressed ones the copy arrived with. */
    record Origin(Import original, int suppressed) {}

    private Exceptions() {}

    static Tagged box(Boxer boxer, Throwable thrown) {
        return Tags.of(Tags.THROWN, write(boxer, thrown));
    }

    /** Boxes a callback's exception so that, if the peer passes it back, the very same one arrives here. */
    static Tagged boxReturnable(Boxer boxer, Throwable thrown) {
        return boxer.session.origins.get(thrown) != null
                ? box(boxer, thrown)
                : Tags.of(Tags.THROWN, write(boxer, thrown), boxer.export(thrown, new Object(), JavaType.OBJECT));
    }

    /** Whether {@code node} stands for an exception that was thrown here, whose trace is whole already. */
    static boolean isHomecoming(@Nullable Object node) {
        return node instanceof Session.Home
                || (node instanceof Tagged tagged
                        && tagged.value() instanceof List<?> parts
                        && parts.get(0) instanceof Map<?, ?> entry
                        && entry.get("home") != null);
    }

    static Throwable unbox(Unboxer unboxer, List<?> parts) {
        Throwable thrown = Throwables.read(parts.get(0), new Throwables.FieldReader() {
            @Override
            public @Nullable Object unbox(@Nullable Object boxed, Type declared) {
                return unboxer.unboxCopy(boxed, JavaType.of(declared), Copying.CONTAINERS);
            }

            @Override
            public @Nullable Object unboxField(@Nullable Object boxed, Type declared, Class<?> owner) {
                Endpoint endpoint = unboxer.session.endpoint;
                if (boxed != null && endpoint.known.find(owner.getName()) != owner) {
                    JavaType.of(declared).classes().forEach(type -> requireKnown(endpoint, type));
                }
                return unbox(boxed, declared);
            }

            @Override
            public @Nullable Class<?> findClass(String name) {
                return unboxer.session.endpoint.known.findException(name);
            }
        });
        if (parts.size() > 1 && parts.get(1) instanceof Import original) {
            unboxer.session.origins.put(thrown, new Origin(original, thrown.getSuppressed().length));
        }
        return thrown;
    }

    /** A peer may name any exception, and must not get other classes built or made known by way of its fields. */
    private static void requireKnown(Endpoint endpoint, Class<?> type) {
        boolean isPlainJdkType = Classes.isJdk(type)
                && (type.isPrimitive()
                        || type.isAssignableFrom(Long.class)
                        || type.getPackageName().equals("java.util")
                        || Gate.isAlwaysShown(type)
                        || endpoint.kindOf(type) != Kind.REFERENCE);
        if (!isPlainJdkType && !Throwable.class.isAssignableFrom(type) && endpoint.known.find(type.getName()) != type) {
            throw new RefusedException(type.getName() + " is not a known type; call allow(" + type.getSimpleName()
                    + ".class) on the receiver's builder");
        }
    }

    /** The exception for a failure that came with no more than its three strings. */
    static RuntimeException of(Failure failure) {
        return new RuntimeException(PeerText.printable(failure.type() + ": " + failure.message()));
    }

    /** The same failure, said of the call named {@code label} and with this thread's stack. */
    static YonderException in(String label, YonderException e) {
        String message = label + ": " + e.getMessage();
        if (e instanceof RefusedException) {
            return new RefusedException(message, e.getCause(), e.mayHaveRun());
        } else if (e instanceof TimedOutException) {
            return new TimedOutException(message, e.getCause(), e.mayHaveRun());
        } else if (e instanceof OverloadedException) {
            return new OverloadedException(message, e.getCause());
        }
        return e.mayHaveRun()
                ? new MayHaveRunException(message, e.getCause())
                : new NotRunException(message, e.getCause());
    }

    /** A method that lets a failed call of its own escape did run, whatever that exception says. */
    static YonderException escaped(YonderException inner) {
        String message = "it ran, but a call that it made failed: " + inner.getMessage();
        if (inner instanceof RefusedException) {
            return new RefusedException(message, null, true);
        }
        return inner instanceof TimedOutException
                ? new TimedOutException(message, null)
                : new MayHaveRunException(message, null);
    }

    /** Says that what went wrong at {@code place} keeps a value from crossing. */
    static RefusedException refusal(String place, Throwable problem, boolean hasRun) {
        boolean isOwn = problem instanceof YonderException || problem instanceof WireException;
        return new RefusedException(
                place + ": " + (isOwn ? problem.getMessage() : problem), isOwn ? problem.getCause() : problem, hasRun);
    }

    /** A lost link or an interrupt, as the checked exception that {@code method} declares for it, if any. */
    static Throwable asDeclared(YonderException e, Method method) {
        for (Class<?> declared : method.getExceptionTypes()) {
            if (declared == IOException.class && e.getCause() instanceof IOException) {
                return new IOException(e.getMessage(), e);
            }
            // Named, so that java.rmi is only loaded by programs that use it.
            if (declared.getName().equals("java.rmi.RemoteException") && e.getCause() instanceof IOException) {
                return Rmi.exception(e);
            }
            if (declared.isAssignableFrom(InterruptedException.class) && e.getCause() instanceof InterruptedException) {
                Thread.interrupted();
                return new InterruptedException(e.getMessage()).initCause(e);
            }
        }
        return e;
    }

    private static final class Rmi {
        static Throwable exception(YonderException e) {
            return new RemoteException("the connection has ended", e);
        }
    }

    /** Throws a checked exception where the compiler would not let it pass. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static Map<String, @Nullable Object> write(Boxer boxer, Throwable thrown) {
        boxer.session.endpoint.known.addSent(FixedMessage.realClassOf(thrown));
        return Throwables.write(thrown, new Throwables.FieldWriter() {
            @Override
            public @Nullable Object box(@Nullable Object value, Type declared) {
                return boxer.box(value, JavaType.of(declared), Copying.CONTAINERS);
            }

            @Override
            public @Nullable Object boxPrivate(@Nullable Object value, Type declared) {
                boolean outer = boxer.opaque;
                boxer.opaque = true;
                try {
                    return box(value, declared);
                } finally {
                    boxer.opaque = outer;
                }
            }

            @Override
            public Throwables.@Nullable Homecoming homecoming(Throwable copy) {
                Origin origin = boxer.session.origins.get(copy);
                return origin == null
                        ? null
                        : new Throwables.Homecoming(boxer.home(origin.original), origin.suppressed);
            }
        });
    }
}
