package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/**
 * A call failed for a reason that a local call would not have had. The subclass says what the caller can do about
 * it. Yonder never repeats a call.
 */
public abstract sealed class YonderException extends RuntimeException
        permits NotRunException, MayHaveRunException, TimedOutException, OverloadedException, RefusedException {
    private final boolean mayHaveRun;

    YonderException(String message, @Nullable Throwable cause, boolean mayHaveRun) {
        super(message, cause);
        this.mayHaveRun = mayHaveRun;
    }

    /** Returns false if the method certainly never started, so that calling it again cannot repeat an effect. */
    public final boolean mayHaveRun() {
        return mayHaveRun;
    }
}
