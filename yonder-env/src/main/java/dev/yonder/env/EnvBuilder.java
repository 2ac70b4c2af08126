package dev.yonder.env;

import dev.yonder.EndpointBuilder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a server or a client, and what the next server is to host. */
public final class EnvBuilder extends EndpointBuilder<EnvBuilder> {
    private final Map<String, Resource> resources = new LinkedHashMap<>();
    private final Map<String, OnDemand.Recipe> recipes = new LinkedHashMap<>();
    private Images images = Images.RAW;
    private @Nullable Duration callTimeout;

    EnvBuilder() {}

    /** Hosts a resource, and the world and nodes that it links to. The server closes {@code resource} in the end. */
    public EnvBuilder host(String name, Resource resource) {
        resources.put(unused(name), Objects.requireNonNull(resource));
        return this;
    }

    /**
     * Hosts a resource that exists only while it is used. It is built on its own thread when a client first opens it,
     * shared by all who do, and closed once none has had it open for {@code keep}.
     */
    public EnvBuilder hostOnDemand(String name, Supplier<? extends Resource> factory, Duration keep) {
        if (keep.isNegative()) {
            throw new IllegalArgumentException("keep must not be negative, but is " + keep);
        }
        recipes.put(unused(name), new OnDemand.Recipe(factory, keep));
        return this;
    }

    /** Has a client ask for observed images as JPEG, of a quality from 1 to 100. By default they are exact. */
    public EnvBuilder jpeg(int quality) {
        images = Images.jpeg(quality);
        return this;
    }

    /** Limits each of a client's calls. By default a call may take as long as the connection lasts. */
    public EnvBuilder callTimeout(Duration limit) {
        callTimeout = positive(limit, "callTimeout");
        return this;
    }

    /** Starts a server, which takes over all that was hosted here. If it cannot start, it closes them. */
    public EnvServer serve(String address) {
        if (resources.isEmpty() && recipes.isEmpty()) {
            throw new IllegalStateException("there is nothing to serve; call host or hostOnDemand first");
        }
        try {
            return new EnvServer(address, linkOptions(), resources, recipes);
        } finally {
            resources.clear();
            recipes.clear();
        }
    }

    /**
     * Connects to a server.
     *
     * @throws dev.yonder.api.NotRunException if it cannot be reached
     */
    public EnvClient connect(String address) {
        return new EnvClient(onceServerIsUp(() -> Channel.open(address, linkOptions(), images, callTimeout)));
    }

    private String unused(String name) {
        if (name.isEmpty() || resources.containsKey(name) || recipes.containsKey(name)) {
            throw new IllegalArgumentException("the name '" + name + "' is empty or already hosted");
        }
        return name;
    }
}
