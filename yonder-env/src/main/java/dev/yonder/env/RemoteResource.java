package dev.yonder.env;

import dev.yonder.wire.space.Space;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What all proxies share. */
abstract class RemoteResource {
    final Handle handle;

    RemoteResource(Handle handle) {
        this.handle = handle;
    }

    static Map<String, @Nullable Object> keywords(Reset reset) {
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
        keywords.put("mask", reset.mask());
        keywords.put("seed", reset.seed());
        keywords.putAll(reset.options());
        return keywords;
    }

    /** Python's word for a time that is not known is None. */
    static @Nullable Double time(double seconds) {
        return Double.isNaN(seconds) ? null : seconds;
    }

    Space required(@Nullable Space space, String which) {
        if (space == null) {
            throw new NoSuchElementException(handle + " has no " + which + " space");
        }
        return space;
    }

    public @Nullable Space contextSpace() {
        return handle.spaces().context();
    }

    public void close() {
        if (Boolean.TRUE.equals(handle.descriptor.get("factory"))) {
            handle.channel.release(handle);
        }
    }

    @Override
    public String toString() {
        return handle.toString();
    }
}
