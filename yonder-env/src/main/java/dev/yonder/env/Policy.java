package dev.yonder.env;

import dev.yonder.wire.space.Space;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses actions from what it has been shown.
 *
 * @param <O> the type of observations
 * @param <A> the type of actions
 */
public non-sealed interface Policy<O, A> extends Resource {
    @Override
    Space observationSpace();

    @Override
    Space actionSpace();

    /** Starts an episode. A batched policy is given every row, also those that the mask leaves out. */
    void reset(@Nullable Object context, O observation, Reset reset);

    /** Returns the action to take now. */
    A action();

    /** Learns that {@code action} led to {@code observation}, {@code dt} seconds later; NaN if that is not known. */
    void observeTransition(A action, O observation, double dt);

    /** Returns {@code image} with the action drawn on it. By default nothing is drawn. */
    default Object visualizeAction(Object image, O observation, A action) {
        return image;
    }

    /** Returns the number of episodes that run together, or null for a single one. */
    default @Nullable Integer batchSize() {
        return null;
    }

    /** Returns notes for clients, read once. */
    default Map<String, ?> metadata() {
        return Map.of();
    }
}
