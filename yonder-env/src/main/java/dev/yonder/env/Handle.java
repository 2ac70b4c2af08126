package dev.yonder.env;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a client knows of one resource, and its way to call it. */
final class Handle {
    final Channel channel;
    final String name;
    final Map<String, @Nullable Object> descriptor;
    private final Map<String, @Nullable Object> attributes;
    private final AtomicReference<Spaces> spaces;

    @GuardedBy("this")
    private @Nullable Resource proxy;

    Handle(Channel channel, String name, Map<String, @Nullable Object> descriptor) {
        this.channel = channel;
        this.name = name;
        this.descriptor = descriptor;
        this.attributes = Expect.object(descriptor.get("attributes"));
        this.spaces = new AtomicReference<>(Spaces.fromWire(descriptor.get("spaces")));
    }

    /** The one proxy of this resource, which must be of this type. */
    synchronized <T> T proxy(Class<T> type) {
        if (proxy == null) {
            proxy = switch (Expect.string(descriptor.get("kind"))) {
                case "env" -> isBatch() ? new RemoteEnv.Batched<>(this) : new RemoteEnv.Single<>(this);
                case "world" -> new RemoteWorld(this);
                case "node" -> new RemoteNode(this);
                case "policy" -> new RemotePolicy<>(this);
                case "transformation" -> new RemoteTransformation(this);
                default -> throw new RefusedException(this + " is of a kind that this release does not know");
            };
        }
        if (!type.isInstance(proxy)) {
            String getter = proxy instanceof BatchEnv ? "batchEnv" : Kind.of(proxy).label;
            throw new IllegalArgumentException(
                    this + " is no " + type.getSimpleName() + "; ask the client for it with " + getter + "(name)");
        }
        return type.cast(proxy);
    }

    /** The proxy of the resource that the descriptor names, if it names one. */
    <T> @Nullable T linked(Class<T> type, @Nullable Object other) {
        return other == null ? null : channel.handle(Expect.string(other)).proxy(type);
    }

    Spaces spaces() {
        return Objects.requireNonNull(spaces.get());
    }

    /** A change may be told twice, so only a higher version counts. */
    void update(Spaces offered) {
        spaces.updateAndGet(known -> offered.version() > known.version() ? offered : known);
    }

    boolean isBatch() {
        return batchSize() != null;
    }

    @Nullable
    Integer batchSize() {
        Object size = attributes.get("batch_size");
        return size == null ? null : (int) Values.number(size);
    }

    <T> @Nullable T attribute(Class<T> type, String key) {
        return Values.optional(type, attributes.get(key));
    }

    @Nullable
    Double seconds(String key) {
        Object value = attributes.get(key);
        return value == null ? null : Values.seconds(value);
    }

    Map<String, ?> metadata() {
        Object metadata = attributes.get("metadata");
        return metadata == null ? Map.of() : Collections.unmodifiableMap(Expect.object(metadata));
    }

    /** Returns the result as the wire has it. */
    @Nullable
    Object call(String method, Map<String, ?> keywords, @Nullable Object... args) {
        return channel.call(name, method, Arrays.asList(args), keywords);
    }

    /** Returns the result with its arrays as the backend's. */
    @Nullable
    Object fetch(String method, @Nullable Object... args) {
        return Values.deliver(call(method, Map.of(), args), channel.dialect());
    }

    @Override
    public String toString() {
        return PeerText.printable(descriptor.get("kind") + " '" + name + "'") + " at " + channel.link.peer();
    }
}
