package dev.yonder.bench.report;

import org.jspecify.annotations.Nullable;

/** One contender's figures, or why it has none. */
public record Result(
        String peer, @Nullable Figures figures, @Nullable String failure) {
    /** Returns a measured result. */
    public static Result of(String peer, Figures figures) {
        return new Result(peer, figures, null);
    }

    /** Returns a missing one. */
    public static Result failed(String peer, String why) {
        return new Result(peer, null, why);
    }
}
