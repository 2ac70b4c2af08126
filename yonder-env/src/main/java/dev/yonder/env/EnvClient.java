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
public interface EnvClient extends AutoCloseable {
    /** Returns the names of all that the server hosts. */
    Set<String> names();

    /** Returns the proxy of a resource of any kind. */
    Resource resource(String name);

    /** Returns the proxy of a single env. */
    <O, A> Env<O, A> env(String name);

    /** Returns the proxy of a batched env. */
    <O, A> BatchEnv<O, A> batchEnv(String name);

    /** Returns the proxy of a world. */
    World world(String name);

    /** Returns the proxy of a node. */
    Node node(String name);

    /** Returns the proxy of a policy. */
    <O, A> Policy<O, A> policy(String name);

    /** Returns the proxy of a transformation. */
    Transformation transformation(String name);

    /** Follows the results of a single or batched env from now on. */
    <O> Subscription<O> subscribe(String name);

    /** Ends the connection, which releases what it had opened. The server's other resources live on. */
    @Override
    void close();
}
