package dev.yonder.objects.model;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.rmi.RemoteException;

/** Words the library's own failures for the caller who gets them. */
public final class CallFailures {
    /** Tells which earlier call an exception came from. */
    private static final class FailedStep extends RuntimeException {
        FailedStep(String place) {
            super(place, null, false, false);
        }
    }

    private CallFailures() {}

    /** Says in {@code thrown} where it arose, for a failure that comes from a later call than its own. */
    public static Throwable at(String place, Throwable thrown) {
        if (thrown instanceof YonderException own) {
            return in(place, own);
        }
        thrown.addSuppressed(new FailedStep(place));
        return thrown;
    }

    /** The same failure, said of the call named {@code label} and with this thread's stack. */
    public static YonderException in(String label, YonderException e) {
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
    public static YonderException escaped(YonderException inner) {
        String message = "it ran, but a call that it made failed: " + inner.getMessage();
        if (inner instanceof RefusedException) {
            return new RefusedException(message, null, true);
        }
        return inner instanceof TimedOutException
                ? new TimedOutException(message, null)
                : new MayHaveRunException(message, null);
    }

    /** Says that what went wrong at {@code place} keeps a value from crossing. */
    public static RefusedException refusal(String place, Throwable problem, boolean hasRun) {
        boolean isOwn = problem instanceof YonderException || problem instanceof WireException;
        return new RefusedException(
                place + ": " + (isOwn ? problem.getMessage() : problem), isOwn ? problem.getCause() : problem, hasRun);
    }

    /** A lost link or an interrupt, as the checked exception that {@code method} declares for it, if any. */
    public static Throwable asDeclared(YonderException e, Method method) {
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
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    public static RefusedException misfit(Object value, Class<?> target) {
        return new RefusedException(PeerText.printable(value) + " does not fit in a " + target.getSimpleName());
    }
}
