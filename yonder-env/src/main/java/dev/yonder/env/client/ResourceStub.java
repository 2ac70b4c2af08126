package dev.yonder.env.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Resource;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Dialect;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a client knows of one resource, and its way to call it. */
final class ResourceStub {
    private final ServerConnection connection;
    final String name;
    final Map<String, @Nullable Object> descriptor;
    private final Map<String, @Nullable Object> attributes;
    private final Function<ResourceStub, Resource> proxies;
    private final AtomicReference<ResourceSpaces> spaces;

    @GuardedBy("this")
    private @Nullable Resource proxy;

    ResourceStub(
            ServerConnection connection,
            String name,
            Map<String, @Nullable Object> descriptor,
            Function<ResourceStub, Resource> proxies) {
        this.proxies = proxies;
        this.connection = connection;
        this.name = name;
        this.descriptor = descriptor;
        this.attributes = Expect.object(descriptor.get("attributes"));
        this.spaces = new AtomicReference<>(ResourceSpaces.fromWire(descriptor.get("spaces")));
    }

    /** Returns the one proxy of this resource, and fails if that is not of this type. */
    synchronized <T> T proxy(Class<T> type) {
        if (proxy == null) {
            proxy = proxies.apply(this);
        }
        if (!type.isInstance(proxy)) {
            String getter = proxy instanceof BatchEnv ? "batchEnv" : ResourceKind.of(proxy).label;
            throw new IllegalArgumentException(
                    this + " is no " + type.getSimpleName() + "; ask the client for it with " + getter + "(name)");
        }
        return type.cast(proxy);
    }

    /** Returns the proxy of the resource named {@code other}, or null if there is no name. */
    <T> @Nullable T linked(Class<T> type, @Nullable Object other) {
        return other == null ? null : connection.stub(Expect.string(other)).proxy(type);
    }

    Dialect dialect() {
        return connection.dialect();
    }

    void release() {
        connection.release(this);
    }

    ResourceSpaces spaces() {
        return Objects.requireNonNull(spaces.get());
    }

    /** Takes new spaces. The server may report a change twice, so only a higher version counts. */
    void update(ResourceSpaces offered) {
        spaces.updateAndGet(known -> offered.version() > known.version() ? offered : known);
    }

    boolean isBatch() {
        return batchSize() != null;
    }

    @Nullable
    Integer batchSize() {
        Object size = attributes.get("batch_size");
        return size == null ? null : (int) PeerValues.number(size);
    }

    <T> @Nullable T attribute(Class<T> type, String key) {
        return PeerValues.optional(type, attributes.get(key));
    }

    @Nullable
    Double seconds(String key) {
        Object value = attributes.get(key);
        return value == null ? null : PeerValues.seconds(value);
    }

    Map<String, ?> metadata() {
        Object metadata = attributes.get("metadata");
        return metadata == null ? Map.of() : Collections.unmodifiableMap(Expect.object(metadata));
    }

    /** Returns the result as the wire has it. */
    @Nullable
    Object call(String method, Map<String, ?> keywords, @Nullable Object... args) {
        return connection.call(name, method, Arrays.asList(args), keywords);
    }

    /** Returns the result with its arrays converted to the array backend's type. */
    @Nullable
    Object fetch(String method, @Nullable Object... args) {
        return PeerValues.deliver(call(method, Map.of(), args), connection.dialect());
    }

    @Override
    public String toString() {
        return PeerText.printable(descriptor.get("kind") + " '" + name + "'") + " at " + connection.peer();
    }
}
