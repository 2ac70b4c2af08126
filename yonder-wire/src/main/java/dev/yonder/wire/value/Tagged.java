package dev.yonder.wire.value;

import org.jspecify.annotations.Nullable;

/** An extension tag, {@code {"__t":tag,"v":value}}. It is refused in both directions unless the dialect lists it. */
public record Tagged(String tag, @Nullable Object value) {}
