package dev.yonder.env.client;

import dev.yonder.env.Reset;
import dev.yonder.wire.space.Space;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What all proxies share. */
abstract class RemoteResource {
    final ResourceStub stub;

    RemoteResource(ResourceStub stub) {
        this.stub = stub;
    }

    static Map<String, @Nullable Object> keywords(Reset reset) {
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
        keywords.put("mask", reset.mask());
        keywords.put("seed", reset.seed());
        keywords.putAll(reset.options());
        return keywords;
    }

    /** An unknown time is NaN in Java and None in Python. */
    static @Nullable Double time(double seconds) {
        return Double.isNaN(seconds) ? null : seconds;
    }

    Space required(@Nullable Space space, String which) {
        if (space == null) {
            throw new NoSuchElementException(stub + " has no " + which + " space");
        }
        return space;
    }

    public @Nullable Space contextSpace() {
        return stub.spaces().context();
    }

    public void close() {
        if (Boolean.TRUE.equals(stub.descriptor.get("factory"))) {
            stub.release();
        }
    }

    @Override
    public String toString() {
        return stub.toString();
    }
}
