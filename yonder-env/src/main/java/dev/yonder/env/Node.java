package dev.yonder.env;

import dev.yonder.env.support.OverrideCheck;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of a {@link World}, such as a robot, a camera or a task. Whoever drives the world calls each phase's method
 * once for each of its {@link #priorities}, highest first. In a batched world, rewards and flags are arrays.
 */
public non-sealed interface Node extends Resource {
    /** The moments at which a node can act. */
    enum Phase {
        RESET,
        RELOAD,
        AFTER_RESET,
        AFTER_RELOAD,
        PRE_ENVIRONMENT_STEP,
        POST_ENVIRONMENT_STEP
    }

    /** Returns this node's name among its siblings. */
    String name();

    /** Returns the world that this is part of. It is hosted too. */
    default @Nullable World world() {
        return null;
    }

    /** Returns the nodes that this is made of. They are hosted too, as {@code name/child}. */
    default List<Node> children() {
        return List.of();
    }

    /** Returns the priorities at which this takes part in a phase; by default only 0. With none, it is left out. */
    default Set<Integer> priorities(Phase phase) {
        return Set.of(0);
    }

    /** Runs after the world's reset. */
    default void reset(int priority, Reset reset) {}

    /** Runs after the world's reload. By default it resets. */
    default void reload(int priority, Reset reset) {
        reset(priority, reset);
    }

    /** Runs last in a reset. Of {@code reset}, only the mask crosses. */
    default void afterReset(int priority, Reset reset) {}

    /** Runs last in a reload. By default it is {@link #afterReset}. */
    default void afterReload(int priority, Reset reset) {
        afterReset(priority, reset);
    }

    /** Takes the action for the coming step. */
    default void setNextAction(Object action) {
        throw new UnsupportedOperationException("node " + name() + " takes no actions");
    }

    /** Runs before the world advances by {@code dt} seconds, which is NaN where the driver does not know it. */
    default void preEnvironmentStep(int priority, double dt) {}

    /** Runs after the world has advanced by {@code dt} seconds. */
    default void postEnvironmentStep(int priority, double dt) {}

    /** Returns a value of the context space, if there is one. */
    default @Nullable Object context() {
        return null;
    }

    /** Returns a value of the observation space, if there is one. */
    default @Nullable Object observation() {
        return null;
    }

    /** Returns the last step's reward: a {@code Double}, or an array. */
    default Object reward() {
        return 0.0;
    }

    /** Returns whether the episode has ended by its own rules: a {@code Boolean}, or an array. */
    default Object terminated() {
        return false;
    }

    /** Returns whether the episode was cut short: a {@code Boolean}, or an array. */
    default Object truncated() {
        return false;
    }

    /** Returns whatever else the node reports. */
    default Map<?, ?> info() {
        return Map.of();
    }

    /** Tells whether {@link #reward} counts; by default, whether the class overrides it. */
    default boolean hasReward() {
        return OverrideCheck.overrides(this, Node.class, "reward");
    }

    /** Tells whether {@link #terminated} counts; by default, whether the class overrides it. */
    default boolean hasTermination() {
        return OverrideCheck.overrides(this, Node.class, "terminated");
    }

    /** Tells whether {@link #truncated} counts; by default, whether the class overrides it. */
    default boolean hasTruncation() {
        return OverrideCheck.overrides(this, Node.class, "truncated");
    }

    /** Returns a picture in the {@link #renderMode}, or null. */
    default @Nullable Object render() {
        return null;
    }

    /** Returns what {@link #render} gives, such as {@code rgb_array}, or null for nothing. */
    default @Nullable String renderMode() {
        return null;
    }

    /** Returns the modes that this node could have been built with; by default its own. */
    default List<String> supportedRenderModes() {
        return Stream.ofNullable(renderMode()).toList();
    }

    /** Returns the seconds between two actions, or null to take one at every step. */
    default @Nullable Double controlTimestep() {
        return null;
    }

    /** Returns the seconds between two runs of the step phases; by default the {@link #controlTimestep}. */
    default @Nullable Double updateTimestep() {
        return controlTimestep();
    }
}
