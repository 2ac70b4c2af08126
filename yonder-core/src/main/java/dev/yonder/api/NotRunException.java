package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** The call never ran: the peer could not be reached, or the connection had already ended. */
public final class NotRunException extends YonderException {
    /** Creates the exception; {@code cause} may be null. */
    public NotRunException(String message, @Nullable Throwable cause) {
        super(message, cause, false);
    }
}
