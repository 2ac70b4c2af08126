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
}
