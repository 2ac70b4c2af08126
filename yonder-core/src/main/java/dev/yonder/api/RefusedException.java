package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/**
 * The call cannot be made as it is, and would fail the same way again: a member is missing or out of reach, or a
 * value cannot cross. The message says why, and what to do.
 */
public final class RefusedException extends YonderException {
    /** Creates a refusal of a call that has not run. */
    public RefusedException(String message) {
        this(message, null, false);
    }

    /** Creates a refusal; {@code mayHaveRun} is true where it is the outcome that cannot cross. */
    public RefusedException(String message, @Nullable Throwable cause, boolean mayHaveRun) {
        super(message, cause, mayHaveRun);
    }
}
