package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** The call's deadline passed. Unless {@link #mayHaveRun} is false, it may have run, and may still be running. */
public final class TimedOutException extends YonderException {
    /** Creates the exception; {@code cause} may be null. */
    public TimedOutException(String message, @Nullable Throwable cause) {
        this(message, cause, true);
    }

    /** Creates the exception; {@code mayHaveRun} is false where the deadline passed before the call started. */
    public TimedOutException(String message, @Nullable Throwable cause, boolean mayHaveRun) {
        super(message, cause, mayHaveRun);
    }
}
