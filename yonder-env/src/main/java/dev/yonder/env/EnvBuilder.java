package dev.yonder.env;

import dev.yonder.EndpointBuilder;
import java.time.Duration;
import java.util.function.Supplier;

/** The options of a server or a client, and what the next server is to host. */
public abstract class EnvBuilder extends EndpointBuilder<EnvBuilder> {
    /** Only Yonder extends this class; get a builder from {@link Envs#builder}. */
    protected EnvBuilder() {}

    /** Hosts a resource, and the world and nodes that it links to. The server closes {@code resource} in the end. */
    public abstract EnvBuilder host(String name, Resource resource);

    /**
     * Hosts a resource that exists only while it is used. It is built on its own thread when a client first opens it,
     * shared by all who do, and closed once none has had it open for {@code keep}.
     */
    public abstract EnvBuilder hostOnDemand(String name, Supplier<? extends Resource> factory, Duration keep);

    /**
     * Hosts a resource of which each client gets an instance of its own, until its connection ends. A client of
     * {@code yonder.gym.make_vec} gets one for each copy.
     */
    public abstract EnvBuilder hostPerClient(String name, Supplier<? extends Resource> factory);

    /** Limits the copies that one client may have of an env that is hosted per client. The default is 1,024. */
    public abstract EnvBuilder maxCopies(int limit);

    /** Lets clients of {@code yonder.gym} call every public method of an env's class, such as {@code setDifficulty}. */
    public abstract EnvBuilder allowOwnMethods();

    /**
     * Lets clients take turns at stepping one episode of a shared env. By default, a client's step fails if another client
     * has reset or stepped the env since this one last did.
     */
    public abstract EnvBuilder allowSharedEpisodes();

    /** Has a client ask for observed images as JPEG, of a quality from 1 to 100. By default they are exact. */
    public abstract EnvBuilder jpeg(int quality);

    /** Limits each of a client's calls. By default a call may take as long as the connection lasts. */
    public abstract EnvBuilder callTimeout(Duration limit);

    /** Starts a server, which takes over all that was hosted here. If it cannot start, it closes them. */
    public abstract EnvServer serve(String address);

    /**
     * Connects to a server.
     *
     * @throws dev.yonder.api.NotRunException if it cannot be reached
     */
    public abstract EnvClient connect(String address);
}
