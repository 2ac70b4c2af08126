package dev.yonder.env;

/**
 * A single environment. The least one has two spaces, {@link #reset(Reset)} and {@link #step}.
 *
 * @param <O> the type of observations, such as {@code NdArray} for a box or {@code Map<String, Object>} for a dict
 * @param <A> the type of actions. A client's action is converted to it: to an {@code NdArray}, a number, an enum, a
 *     Java array, a map or a record
 */
public non-sealed interface Env<O, A> extends BaseEnv<O> {
    /** Takes an action, and advances by one step. */
    Step<O> step(A action);
}
