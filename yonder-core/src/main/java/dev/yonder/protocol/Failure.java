package dev.yonder.protocol;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import org.jspecify.annotations.Nullable;

/** The three strings of a failure message. The types that start with {@code yonder.} are the library's own. */
public record Failure(String type, String message, String traceback) {
    private static final String NOT_RUN = "yonder.NotRun";
    private static final String MAY_HAVE_RUN = "yonder.MayHaveRun";
    private static final String TIMED_OUT = "yonder.TimedOut";
    private static final String EXPIRED = "yonder.Expired";
    private static final String OVERLOADED = "yonder.Overloaded";
    private static final String REFUSED = "yonder.Refused";
    private static final String OUTCOME_REFUSED = "yonder.OutcomeRefused";

    public static Failure of(YonderException e) {
        return new Failure(typeOf(e), PeerText.printable(e.getMessage()), "");
    }

    private static String typeOf(YonderException e) {
        if (e instanceof RefusedException) {
            return e.mayHaveRun() ? OUTCOME_REFUSED : REFUSED;
        }
        if (e instanceof TimedOutException) {
            return e.mayHaveRun() ? TIMED_OUT : EXPIRED;
        }
        if (e.mayHaveRun()) {
            return MAY_HAVE_RUN;
        }
        return e instanceof OverloadedException ? OVERLOADED : NOT_RUN;
    }

    /** Returns the library's exception for this failure, or null if it was the called code that failed. */
    public @Nullable YonderException toLibraryException() {
        String text = PeerText.printable(message);
        return switch (type) {
            case NOT_RUN -> new NotRunException(text, null);
            case MAY_HAVE_RUN -> new MayHaveRunException(text, null);
            case TIMED_OUT -> new TimedOutException(text, null);
            case EXPIRED -> new TimedOutException(text, null, false);
            case OVERLOADED -> new OverloadedException(text, null);
            case REFUSED -> new RefusedException(text);
            case OUTCOME_REFUSED -> new RefusedException(text, null, true);
            default -> null;
        };
    }
}
