package dev.yonder.protocol;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks for. Stock UniEnv peers name the resource and the method by strings; ours may use integers.
 *
 * @param metadata travels only between Yonder peers
 */
public record Request(
        Object resource,
        Object method,
        List<? extends @Nullable Object> args,
        Map<String, ? extends @Nullable Object> kwargs,
        Map<String, String> metadata) {

    public Request(
            Object resource,
            Object method,
            List<? extends @Nullable Object> args,
            Map<String, ? extends @Nullable Object> kwargs) {
        this(resource, method, args, kwargs, Map.of());
    }
}
