package dev.yonder.wire;

import org.jspecify.annotations.Nullable;

/** Gives extension tags their meaning as a frame is decoded. */
@FunctionalInterface
public interface TagResolver {
    /**
     * Returns what stands in the tag's place. It is called once for each tag, in text order, innermost first, on the
     * decoding thread. The rest of the frame may yet prove malformed. What it throws reaches the caller unchanged.
     *
     * @param tag the very instance that the dialect lists
     * @param value the tag's value, already restored
     */
    @Nullable
    Object resolve(String tag, @Nullable Object value);
}
