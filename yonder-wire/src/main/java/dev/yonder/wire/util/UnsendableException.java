package dev.yonder.wire.util;

import org.jspecify.annotations.Nullable;

/** A value that cannot be written. It gathers its path on the way out, so the walk need not keep one. */
public final class UnsendableException extends RuntimeException {
    private final StringBuilder path = new StringBuilder();

    public UnsendableException(String reason) {
        super(reason, null, false, false);
    }

    public UnsendableException under(@Nullable Object indexOrKey) {
        path.insert(0, "[" + Descriptions.describe(indexOrKey) + "]");
        return this;
    }

    public String messageWithPath() {
        return "cannot encode value" + path + ": " + getMessage();
    }
}
