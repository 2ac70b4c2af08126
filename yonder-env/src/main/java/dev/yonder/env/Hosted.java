package dev.yonder.env;

import dev.yonder.link.calls.IncomingCall;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.Wire;
import dev.yonder.wire.WireException;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A resource under its name on a server. */
final class Hosted implements Catalog.Entry {
    final String name;
    final Resource resource;
    final Kind kind;
    final Feed feed = new Feed(this);

    /** The batch that a mask must fit. */
    final @Nullable Integer batchSize;

    /** Written on the root's thread. */
    volatile Spaces spaces;

    private final Root root;
    private final Set<String> methods;
    private final Map<String, @Nullable Object> constants = new LinkedHashMap<>();

    /** To be called on the root's thread. */
    Hosted(String name, Resource resource, Map<String, @Nullable Object> links, Root root, Dialect dialect) {
        this.name = name;
        this.resource = resource;
        this.root = root;
        this.kind = Kind.of(resource);
        this.spaces = Spaces.of(resource, root.version());
        this.methods = new LinkedHashSet<>(kind.methodsOf(resource));
        Map<String, @Nullable Object> attributes = Kind.attributesOf(resource);
        World world = resource instanceof Node node ? node.world() : null;
        this.batchSize = world != null ? world.batchSize() : (Integer) attributes.get("batch_size");
        constants.put("kind", kind.label);
        constants.put("methods", List.copyOf(methods));
        constants.put("attributes", snapshot(attributes, dialect));
        if (resource instanceof Node node) {
            constants.put("priorities", Kind.prioritiesOf(node));
        }
        constants.putAll(links);
    }

    /** One resource's failure to close must not keep the others open. */
    static void closeLogged(Resource resource) {
        try {
            resource.close();
        } catch (RuntimeException e) {
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, "Closing " + resource.getClass().getName() + " failed:" + PeerText.trace(e));
        }
    }

    @Override
    public Root root() {
        return root;
    }

    @Override
    public Map<String, @Nullable Object> descriptor() {
        Map<String, @Nullable Object> descriptor = new LinkedHashMap<>(constants);
        descriptor.put("spaces", kind == Kind.WORLD ? List.of(0, Map.of()) : spaces.toWire());
        return descriptor;
    }

    @Override
    public Hosted usedBy(Guest guest) {
        return this;
    }

    @Override
    public void leave(Guest guest) {
        feed.remove(guest);
    }

    /** Runs one of the resource's methods, and answers the call unless it throws. */
    void serve(Guest guest, IncomingCall call) {
        String method = Expect.string(call.request().method());
        if (!methods.contains(method)) {
            throw new RemoteFailure(
                    "AttributeError",
                    kind.label + " '" + name + "' does not expose '" + PeerText.printable(method) + "'");
        }
        root.settleFeeds(method.equals("render") ? null : feed);
        Dialect dialect = guest.link.settings().dialect();
        Object result;
        try {
            result = Methods.invoke(this, method, new Arguments(this, call.request(), dialect));
        } finally {
            // Even a reset that failed may have got as far as changing a space.
            if (method.endsWith("reset") || method.endsWith("reload")) {
                root.checkSpaces();
            }
        }
        guest.reply(call, root, toWire(method, result, guest.images(), dialect));
        if (result instanceof Outcome<?> outcome) {
            feed.publish(method, outcome);
        }
    }

    private @Nullable Object toWire(String method, @Nullable Object result, Images images, Dialect dialect) {
        if (result instanceof Outcome<?> outcome) {
            return Outcomes.toWire(outcome, spaces, images, dialect);
        }
        return switch (method) {
            case "get_observation" -> images.mark(spaces.observation(), result, dialect);
            case "get_context" -> images.mark(spaces.context(), result, dialect);
            default -> result;
        };
    }

    /** A copy that other threads may read, made now so that what cannot be sent is found before any client comes. */
    private @Nullable Object snapshot(Object attributes, Dialect dialect) {
        try {
            return Wire.loads(Wire.dumps(attributes, dialect), dialect);
        } catch (WireException e) {
            throw new IllegalArgumentException("the attributes of '" + name + "' cannot be sent: " + e.getMessage(), e);
        }
    }
}
