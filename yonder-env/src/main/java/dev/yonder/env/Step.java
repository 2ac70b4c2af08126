package dev.yonder.env;

import java.util.Map;

/**
 * The result of a single environment's step.
 *
 * @param terminated whether the episode has ended by its own rules
 * @param truncated whether it was cut short, as by a time limit
 */
public record Step<O>(O observation, double reward, boolean terminated, boolean truncated, Map<?, ?> info)
        implements Outcome<O> {
    /** A step with no info. */
    public Step(O observation, double reward, boolean terminated, boolean truncated) {
        this(observation, reward, terminated, truncated, Map.of());
    }

    /** Tells whether a reset is due. */
    public boolean isDone() {
        return terminated || truncated;
    }
}
