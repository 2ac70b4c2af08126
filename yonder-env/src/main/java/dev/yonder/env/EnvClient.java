package dev.yonder.env;

import java.util.NoSuchElementException;
import java.util.Set;

/**
 * A connection to a server of resources, in Java or in Python. Any number of threads may share it and its proxies.
 *
 * <p>Each name has one proxy. Asking for one throws {@link NoSuchElementException} if there is no such name, and
 * {@link IllegalArgumentException} if it is of another kind; it opens a resource that is hosted on demand. The caller
 * chooses the types of observations and actions, to fit the spaces.
 */
public final class EnvClient implements AutoCloseable {
    private final Channel channel;

    EnvClient(Channel channel) {
        this.channel = channel;
    }

    /** Returns the names of all that the server hosts. */
    public Set<String> names() {
        return channel.names();
    }

    /** Returns the proxy of a resource of any kind. */
    public Resource resource(String name) {
        return channel.handle(name).proxy(Resource.class);
    }

    /** Returns the proxy of a single env. */
    public <O, A> Env<O, A> env(String name) {
        return Values.declared(channel.handle(name).proxy(Env.class));
    }

    /** Returns the proxy of a batched env. */
    public <O, A> BatchEnv<O, A> batchEnv(String name) {
        return Values.declared(channel.handle(name).proxy(BatchEnv.class));
    }

    /** Returns the proxy of a world. */
    public World world(String name) {
        return channel.handle(name).proxy(World.class);
    }

    /** Returns the proxy of a node. */
    public Node node(String name) {
        return channel.handle(name).proxy(Node.class);
    }

    /** Returns the proxy of a policy. */
    public <O, A> Policy<O, A> policy(String name) {
        return Values.declared(channel.handle(name).proxy(Policy.class));
    }

    /** Returns the proxy of a transformation. */
    public Transformation transformation(String name) {
        return channel.handle(name).proxy(Transformation.class);
    }

    /** Follows the results of a single or batched env from now on. */
    public <O> Subscription<O> subscribe(String name) {
        return channel.subscribe(channel.handle(name));
    }

    /** Ends the connection, which releases what it had opened. The server's other resources live on. */
    @Override
    public void close() {
        channel.link.close();
    }

    @Override
    public String toString() {
        return "EnvClient of " + channel.link.peer();
    }
}
