package dev.yonder.env.support;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A resource's three spaces, as of one version. */
public record ResourceSpaces(
        long version,
        @Nullable Space observation,
        @Nullable Space action,
        @Nullable Space context) {
    public static ResourceSpaces fromWire(@Nullable Object update) {
        List<?> parts = Expect.list(update, 2);
        Map<String, @Nullable Object> spaces = Expect.object(parts.get(1));
        return new ResourceSpaces(
                Expect.integer(parts.get(0)),
                PeerValues.optional(Space.class, spaces.get("observation_space")),
                PeerValues.optional(Space.class, spaces.get("action_space")),
                PeerValues.optional(Space.class, spaces.get("context_space")));
    }

    public List<Object> toWire() {
        Map<String, @Nullable Object> spaces = new LinkedHashMap<>();
        spaces.put("observation_space", observation);
        spaces.put("action_space", action);
        spaces.put("context_space", context);
        return List.of(version, spaces);
    }

    public boolean sameAs(ResourceSpaces other) {
        return Objects.equals(observation, other.observation)
                && Objects.equals(action, other.action)
                && Objects.equals(context, other.context);
    }
}
