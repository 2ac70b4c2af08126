package dev.yonder.env.server;

import dev.yonder.env.Node;
import dev.yonder.env.Outcome;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.Resource;
import dev.yonder.env.World;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.env.protocol.Outcomes;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.Wire;
import dev.yonder.wire.WireException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A resource under its name on a server. */
final class HostedResource implements ResourceTable.Entry {
    final String name;
    final Resource resource;
    final ResourceKind kind;
    final EventPublisher publisher;
    final Occupancy occupancy;

    /** The number of rows that a reset's mask must have, or null if there is no batch. */
    private final @Nullable Integer batchSize;

    /** Written on the group's thread. */
    volatile ResourceSpaces spaces;

    private final ResourceGroup group;
    private final Set<String> methods;
    private final Map<String, @Nullable Object> constants = new LinkedHashMap<>();

    /** Must be called on the group's thread. */
    HostedResource(
            String name, Resource resource, Map<String, @Nullable Object> links, ResourceGroup group, Dialect dialect) {
        this.name = name;
        this.resource = resource;
        this.group = group;
        this.publisher = new EventPublisher(name, () -> spaces, group.thread);
        this.occupancy = new Occupancy(name);
        this.kind = ResourceKind.of(resource);
        this.spaces = readSpaces(group.version());
        this.methods = new LinkedHashSet<>(kind.methodsOf(resource));
        Map<String, @Nullable Object> attributes = ResourceKind.attributesOf(resource);
        World world = resource instanceof Node node ? node.world() : null;
        this.batchSize = world != null ? world.batchSize() : (Integer) attributes.get("batch_size");
        constants.put("kind", kind.label);
        constants.put("methods", List.copyOf(methods));
        constants.put("attributes", snapshot(attributes, dialect));
        if (resource instanceof Node node) {
            constants.put("priorities", ResourceKind.prioritiesOf(node));
        }
        constants.putAll(links);
    }

    @Override
    public ResourceGroup group() {
        return group;
    }

    @Override
    public Map<String, @Nullable Object> descriptor() {
        Map<String, @Nullable Object> descriptor = new LinkedHashMap<>(constants);
        descriptor.put("spaces", kind == ResourceKind.WORLD ? List.of(0, Map.of()) : spaces.toWire());
        return descriptor;
    }

    @Override
    public HostedResource usedBy(ClientSession client) {
        return this;
    }

    @Override
    public void forget(ClientSession client) {
        publisher.remove(client.link());
        occupancy.release(client.link());
    }

    /** Asks the resource for its spaces. Must be called on the group's thread. */
    ResourceSpaces readSpaces(long version) {
        return new ResourceSpaces(
                version, resource.observationSpace(), resource.actionSpace(), resource.contextSpace());
    }

    /** Runs one of the resource's methods, and answers the call unless it throws. */
    void serve(ClientSession client, IncomingCall call) {
        String method = Expect.string(call.request().method());
        if (!methods.contains(method)) {
            throw new RemoteFailure(
                    "AttributeError",
                    kind.label + " '" + name + "' does not expose '" + PeerText.printable(method) + "'");
        }
        if (kind == ResourceKind.ENV && !method.equals("render")) {
            occupancy.admit(client.link(), method.equals("step") && !client.mayShareEpisodes());
        }
        Dialect dialect = client.dialect();
        RequestArguments arguments = new RequestArguments(call.request(), kind, spaces, batchSize, dialect);
        Object result = run(method, () -> ResourceMethods.invoke(kind, resource, method, arguments));
        client.reply(call, group, toWire(method, result, client.images(), dialect));
        if (result instanceof Outcome<?> outcome) {
            publisher.publish(method, outcome);
        }
    }

    /** Runs {@code call}, which is the resource's method of this name, with what must come before and after it. */
    <T extends @Nullable Object> T run(String method, Supplier<T> call) {
        group.detachEvents(method.equals("render") ? null : publisher);
        try {
            return call.get();
        } finally {
            // Even a reset that failed may have got as far as changing a space.
            if (method.endsWith("reset") || method.endsWith("reload")) {
                group.checkSpaces();
            }
        }
    }

    private @Nullable Object toWire(String method, @Nullable Object result, ImageCompression images, Dialect dialect) {
        if (result instanceof Outcome<?> outcome) {
            return Outcomes.toWire(outcome, spaces, images, dialect);
        }
        return switch (method) {
            case "get_observation" -> images.mark(spaces.observation(), result, dialect);
            case "get_context" -> images.mark(spaces.context(), result, dialect);
            default -> result;
        };
    }

    /** Returns a copy that other threads may read. Encoding it now finds what cannot be sent before a client asks. */
    private @Nullable Object snapshot(Object attributes, Dialect dialect) {
        try {
            return Wire.loads(Wire.dumps(attributes, dialect), dialect);
        } catch (WireException e) {
            throw new IllegalArgumentException("the attributes of '" + name + "' cannot be sent: " + e.getMessage(), e);
        }
    }
}
