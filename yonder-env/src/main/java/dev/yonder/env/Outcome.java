package dev.yonder.env;

import java.util.Map;

/**
 * The result of a reset or a step.
 *
 * @param <O> the type of observations
 */
public sealed interface Outcome<O> permits Start, Step, BatchStep {
    /** Returns what the agent sees now. */
    O observation();

    /** Returns whatever else the environment reports. */
    Map<?, ?> info();
}
