package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** The call's deadline passed. It may have run, and may still be running. */
public final class TimedOutException extends YonderException {
    /** Creates the exception; {@code cause} may be null. */
    public TimedOutException(String message, @Nullable Throwable cause) {
        super(message, cause, true);
    }
}
