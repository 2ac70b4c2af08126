package dev.yonder.env;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of a reset.
 *
 * @param context a value of the context space, or null if there is none
 */
public record Start<O>(@Nullable Object context, O observation, Map<?, ?> info) implements Outcome<O> {
    /** A start with no context or info. */
    public Start(O observation) {
        this(null, observation, Map.of());
    }
}
