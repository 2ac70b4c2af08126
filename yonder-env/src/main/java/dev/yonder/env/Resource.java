package dev.yonder.env;

import dev.yonder.wire.space.Space;
import org.jspecify.annotations.Nullable;

/**
 * What a server hosts, and what a client's proxy stands for. Values are those of the wire format: arrays, maps, tuples,
 * lists, strings and numbers.
 *
 * <p>A server makes every call to a resource, and to those linked with it, on one thread. A resource may reuse the
 * arrays that it returned as soon as one of them is called again, and not before.
 */
public sealed interface Resource extends AutoCloseable permits BaseEnv, World, Node, Policy, Transformation {
    /** Returns the space of observations, if there are any. Like the other two, it may change only in a reset. */
    default @Nullable Space observationSpace() {
        return null;
    }

    /** Returns the space of actions, if there are any. */
    default @Nullable Space actionSpace() {
        return null;
    }

    /** Returns the space of what stays the same for a whole episode, such as a goal, if there is one. */
    default @Nullable Space contextSpace() {
        return null;
    }

    /** Frees what this holds. On a proxy it releases a resource that is hosted on demand, and leaves others alone. */
    @Override
    default void close() {}
}
