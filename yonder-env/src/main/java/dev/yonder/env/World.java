package dev.yonder.env;

import org.jspecify.annotations.Nullable;

/** A simulation's physics and clock, which {@link Node}s observe and act on. */
public non-sealed interface World extends Resource {
    /** Advances by one step, and returns the seconds that have passed. */
    double step();

    /** Goes back to a first state. */
    void reset(Reset reset);

    /** Builds the scene anew. By default it resets. */
    default void reload(Reset reset) {
        reset(reset);
    }

    /** Runs when every node has been reset. */
    default void afterReset(Reset reset) {}

    /** Runs when every node has been reloaded. */
    default void afterReload(Reset reset) {}

    /** Returns the seconds of a step, or null for a world that runs in real time. */
    default @Nullable Double timestep() {
        return null;
    }

    /** Returns the seconds of one of the physics steps within a step, if that is known. */
    default @Nullable Double subtimestep() {
        return null;
    }

    /** Returns the number of worlds that run together, or null for a single one. */
    default @Nullable Integer batchSize() {
        return null;
    }
}
