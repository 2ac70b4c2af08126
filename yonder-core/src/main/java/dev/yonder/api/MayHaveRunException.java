package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** The call was sent, but the connection ended or the wait was interrupted before its outcome was known. */
public final class MayHaveRunException extends YonderException {
    /** Creates the exception; {@code cause} may be null. */
    public MayHaveRunException(String message, @Nullable Throwable cause) {
        super(message, cause, true);
    }
}
