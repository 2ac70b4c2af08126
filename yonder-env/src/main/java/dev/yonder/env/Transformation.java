package dev.yonder.env;

import dev.yonder.wire.space.Space;

/** Maps the values of one space to those of another, as in scaling an image. */
public non-sealed interface Transformation extends Resource {
    /** Returns the image of {@code data}, a value of {@code source}. */
    Object transform(Space source, Object data);

    /** Returns the space into which values of {@code source} are mapped. */
    Space targetSpace(Space source);
}
