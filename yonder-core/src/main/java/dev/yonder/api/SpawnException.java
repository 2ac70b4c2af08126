package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/** A worker did not start. The message ends with its error output; the cause is what its constructor threw, if it did. */
public final class SpawnException extends RuntimeException {
    /** Creates the exception; {@code cause} may be null. */
    public SpawnException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
