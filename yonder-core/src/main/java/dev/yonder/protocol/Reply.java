package dev.yonder.protocol;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a request: a value, or a failure.
 *
 * @param extra the message's optional fourth item
 */
public record Reply(
        @Nullable Object value,
        @Nullable Failure failure,
        @Nullable Object extra) {}
