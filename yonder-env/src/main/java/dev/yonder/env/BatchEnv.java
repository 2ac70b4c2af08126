package dev.yonder.env;

/**
 * Several environments that step together. Its spaces and values have the batch as their first axis.
 *
 * @param <O> the type of a batch of observations
 * @param <A> the type of a batch of actions
 * @see Envs#batch
 */
public non-sealed interface BatchEnv<O, A> extends BaseEnv<O> {
    /** Returns the number of rows. */
    int batchSize();

    /** Takes an action for each row, and advances all by one step. */
    BatchStep<O> step(A actions);

    /**
     * Advances the rows that {@code mask} selects. {@code yonder.gym} calls this when the others have ended, and then resets
     * those and drops their results. By default it advances all rows, so override it if one that has ended must not move.
     */
    default BatchStep<O> stepOnly(A actions, boolean[] mask) {
        return step(actions);
    }
}
