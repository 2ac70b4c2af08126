package dev.yonder.env;

import dev.yonder.wire.space.Space;

/**
 * An env whose action is one choice, from 0 to {@code actionCount() - 1}.
 *
 * @param <O> the type of observations
 */
public interface DiscreteEnv<O> extends Env<O, Integer> {
    /** Returns the number of actions to choose from. */
    int actionCount();

    /** Takes an action, and advances by one step. A client's action has been checked against {@link #actionCount}. */
    Step<O> step(int action);

    @Override
    default Space actionSpace() {
        return Spaces.discrete(actionCount());
    }

    @Override
    default Step<O> step(Integer action) {
        if (action < 0 || action >= actionCount()) {
            throw new IllegalArgumentException(
                    "the action must be an integer from 0 to " + (actionCount() - 1) + ", not " + action);
        }
        return step(action.intValue());
    }
}
