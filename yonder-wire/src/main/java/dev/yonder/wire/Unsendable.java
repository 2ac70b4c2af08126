package dev.yonder.wire;

import org.jspecify.annotations.Nullable;

/** A value that cannot be written. It gathers its path on the way out, so the walk need not keep one. */
final class Unsendable extends RuntimeException {
    private final StringBuilder path = new StringBuilder();

    Unsendable(String reason) {
        super(reason, null, false, false);
    }

    Unsendable under(@Nullable Object indexOrKey) {
        path.insert(0, "[" + Refusals.describe(indexOrKey) + "]");
        return this;
    }

    WireException toWireException() {
        return new WireException("cannot encode value" + path + ": " + getMessage());
    }
}
