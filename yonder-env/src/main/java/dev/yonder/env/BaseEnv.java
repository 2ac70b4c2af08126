package dev.yonder.env;

import dev.yonder.env.support.OverrideCheck;
import dev.yonder.wire.space.Space;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a single environment and a batch of them share.
 *
 * @param <O> the type of observations
 */
public sealed interface BaseEnv<O> extends Resource permits Env, BatchEnv {
    @Override
    Space observationSpace();

    @Override
    Space actionSpace();

    /** Starts an episode. With a mask, a batch resets the selected rows and returns only those. */
    Start<O> reset(Reset reset);

    /** Starts an episode with no seed, mask or options. */
    default Start<O> reset() {
        return reset(Reset.DEFAULT);
    }

    /** Builds the scene anew, then starts an episode. */
    default Start<O> reload(Reset reset) {
        throw new UnsupportedOperationException(getClass().getName() + " has no reload");
    }

    /** Tells whether there is a {@link #reload}; by default, whether the class overrides it. */
    default boolean canReload() {
        return OverrideCheck.overrides(this, BaseEnv.class, "reload", Reset.class);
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

    /** Returns the seconds that a step stands for, if that is known. */
    default @Nullable Double controlTimestep() {
        return null;
    }

    /** Returns notes for clients, read once. The default lists the render mode. */
    default Map<String, ?> metadata() {
        return Map.of("render_modes", Stream.ofNullable(renderMode()).toList());
    }

    /** Returns the world that this is built on, if any. It is hosted too, as {@code name/world}. */
    default @Nullable World world() {
        return null;
    }

    /** Returns the top node that this is built on, if any. It is hosted too, as {@code name/node}. */
    default @Nullable Node node() {
        return null;
    }
}
