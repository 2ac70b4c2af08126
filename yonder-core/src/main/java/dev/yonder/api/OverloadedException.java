package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** The peer is at one of its limits and did not run the call. It may accept it later. */
public final class OverloadedException extends YonderException {
    /** Creates the exception; {@code cause} may be null. */
    public OverloadedException(String message, @Nullable Throwable cause) {
        super(message, cause, false);
    }
}
