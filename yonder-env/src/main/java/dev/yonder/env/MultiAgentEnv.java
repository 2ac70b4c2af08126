package dev.yonder.env;

import dev.yonder.wire.space.Space;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An environment in which several agents act at once. In Python it is one of PettingZoo's {@code ParallelEnv}s.
 *
 * <p>An agent is live from the reset or step that first gives it a result, until a step says that it is done.
 *
 * @param <O> the type of one agent's observations
 * @param <A> the type of one agent's actions, as for an {@link Env}
 */
public interface MultiAgentEnv<O, A> extends AutoCloseable {
    /** Returns the names of all agents that can ever take part. */
    List<String> possibleAgents();

    /** Returns the space of this agent's observations. */
    Space observationSpace(String agent);

    /** Returns the space of this agent's actions. */
    Space actionSpace(String agent);

    /** Starts an episode, and returns what each of its first agents sees. */
    Map<String, Start<O>> reset(Reset reset);

    /** Takes the actions of the live agents, and returns a result for each of them and for any that joins. */
    Map<String, Step<O>> step(Map<String, A> actions);

    /** Returns the space of the {@link #state}, if there is one. */
    default @Nullable Space stateSpace() {
        return null;
    }

    /** Returns a view of the whole environment, for methods that train all agents together. */
    default Object state() {
        throw new UnsupportedOperationException(getClass().getName() + " has no state");
    }

    /** Returns a picture of the present state in the {@link #renderMode}, usually a {@code BufferedImage} or a uint8 array, or null. */
    default @Nullable Object render() {
        return null;
    }

    /** Returns what {@link #render} gives, such as {@code rgb_array}, or null for nothing. */
    default @Nullable String renderMode() {
        return null;
    }

    /** Returns the frames a second at which renderings play in real time, if that is known. */
    default @Nullable Number renderFps() {
        return null;
    }

    /** Returns notes for clients, read once. */
    default Map<String, ?> metadata() {
        return Map.of();
    }

    /** Frees what this holds. */
    @Override
    default void close() {}
}
