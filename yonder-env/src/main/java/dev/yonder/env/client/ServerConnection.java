package dev.yonder.env.client;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Env;
import dev.yonder.env.EnvClient;
import dev.yonder.env.Node;
import dev.yonder.env.Policy;
import dev.yonder.env.Resource;
import dev.yonder.env.Subscription;
import dev.yonder.env.Transformation;
import dev.yonder.env.World;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.env.protocol.PythonErrors;
import dev.yonder.env.support.PeerValues;
import dev.yonder.link.Link;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.WireException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The client's side of the link: it makes calls, and keeps descriptors and subscriptions up to date. */
final class ServerConnection implements EnvClient {
    private final Link link;
    private final ClientHandler subscriptions;
    private final @Nullable Duration callTimeout;
    private final Function<ResourceStub, Resource> proxies;

    /** The descriptors that the server sent in its answer to hello, by name. */
    private final Map<String, Map<String, @Nullable Object>> listed = new LinkedHashMap<>();

    /** A resource that is hosted on demand is in this map only while it is open. */
    private final Map<String, ResourceStub> stubs;

    private ServerConnection(
            Link link,
            Map<String, ResourceStub> stubs,
            Map<String, @Nullable Object> descriptors,
            @Nullable Duration callTimeout,
            Function<ResourceStub, Resource> proxies) {
        this.link = link;
        this.stubs = stubs;
        this.subscriptions = (ClientHandler) link.handler();
        this.callTimeout = callTimeout;
        this.proxies = proxies;
        descriptors.forEach((name, descriptor) -> listed.put(name, Expect.object(descriptor)));
    }

    static ServerConnection open(
            String address,
            LinkOptions options,
            ImageCompression images,
            @Nullable Duration callTimeout,
            Function<ResourceStub, Resource> proxies) {
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
        keywords.put("compress", images.toWire());
        keywords.put("max_frame_size", options.stock().maxFrameSize());
        keywords.put("factories", true);
        Map<String, ResourceStub> stubs = new ConcurrentHashMap<>();
        Link link = new LinkGroup(options).connect(address, opened -> new ClientHandler(stubs));
        try {
            ServerConnection connection = new ServerConnection(
                    link, stubs, Expect.object(link.greet(keywords).get("resources")), callTimeout, proxies);
            connection.listed.forEach((name, descriptor) -> {
                if (descriptor.get("kind") != null) {
                    stubs.put(name, new ResourceStub(connection, name, descriptor, proxies));
                }
            });
            return connection;
        } catch (YonderException | WireException e) {
            link.close();
            String message = "Cannot connect to " + address + ": " + e.getMessage();
            throw e instanceof RefusedException
                    ? new RefusedException(message, e, false)
                    : new NotRunException(message, e);
        }
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(listed.keySet());
    }

    @Override
    public Resource resource(String name) {
        return stub(name).proxy(Resource.class);
    }

    @Override
    public <O, A> Env<O, A> env(String name) {
        return PeerValues.declared(stub(name).proxy(Env.class));
    }

    @Override
    public <O, A> BatchEnv<O, A> batchEnv(String name) {
        return PeerValues.declared(stub(name).proxy(BatchEnv.class));
    }

    @Override
    public World world(String name) {
        return stub(name).proxy(World.class);
    }

    @Override
    public Node node(String name) {
        return stub(name).proxy(Node.class);
    }

    @Override
    public <O, A> Policy<O, A> policy(String name) {
        return PeerValues.declared(stub(name).proxy(Policy.class));
    }

    @Override
    public Transformation transformation(String name) {
        return stub(name).proxy(Transformation.class);
    }

    @Override
    public <O> Subscription<O> subscribe(String name) {
        return subscribe(stub(name));
    }

    @Override
    public void close() {
        link.close();
    }

    @Override
    public String toString() {
        return "EnvClient of " + link.peer();
    }

    /** Opens the resource if it is hosted on demand. */
    synchronized ResourceStub stub(String name) {
        if (!listed.containsKey(name)) {
            throw new NoSuchElementException(link.peer() + " hosts no '" + PeerText.printable(name) + "'; it has "
                    + PeerText.printable(names()));
        }
        ResourceStub stub = stubs.get(name);
        if (stub == null) {
            stub = new ResourceStub(this, name, Expect.object(manage("open", name)), proxies);
            stubs.put(name, stub);
        }
        return stub;
    }

    synchronized void release(ResourceStub stub) {
        if (stubs.remove(stub.name, stub)) {
            subscriptions.end(stub.name, "it was released");
            giveUp("release", stub.name);
        }
    }

    private synchronized <O> Subscription<O> subscribe(ResourceStub env) {
        ClientSubscription<O> subscription = new ClientSubscription<>(env, this::unsubscribe);
        subscriptions.add(subscription);
        try {
            manage("subscribe", env.name);
        } catch (RuntimeException e) {
            subscriptions.remove(subscription);
            throw e;
        }
        return subscription;
    }

    private synchronized void unsubscribe(ClientSubscription<?> subscription) {
        if (subscriptions.remove(subscription) && !subscriptions.follows(subscription.name())) {
            giveUp("unsubscribe", subscription.name());
        }
    }

    String peer() {
        return link.peer();
    }

    Dialect dialect() {
        return link.settings().dialect();
    }

    @Nullable
    Object call(String resource, String method, List<?> args, Map<String, ?> keywords) {
        Deadline deadline = Deadline.forCall(callTimeout);
        Reply reply = link.outgoing()
                .call(new Request(resource, method, args, keywords), deadline)
                .await();
        Failure failure = reply.failure();
        if (failure != null) {
            throw PythonErrors.rebuild(failure);
        }
        return reply.value();
    }

    private @Nullable Object manage(String method, String name) {
        return call("", method, List.of(name), Map.of());
    }

    /** Ignores a failure on a closed connection, since the server has then dropped all that this client held. */
    private void giveUp(String method, String name) {
        try {
            manage(method, name);
        } catch (YonderException e) {
            if (!link.isClosed()) {
                throw e;
            }
        }
    }
}
