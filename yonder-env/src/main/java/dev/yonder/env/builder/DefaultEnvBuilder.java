package dev.yonder.env.builder;

import dev.yonder.env.EnvBuilder;
import dev.yonder.env.EnvClient;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Resource;
import dev.yonder.env.client.RemoteResources;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.env.server.Hosting;
import dev.yonder.env.server.OnDemandResource;
import dev.yonder.env.server.ResourceServer;
import dev.yonder.link.BuilderSettings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The builder that {@code Envs.builder()} finds as a service. */
public final class DefaultEnvBuilder extends EnvBuilder {
    private final Map<String, Resource> resources = new LinkedHashMap<>();
    private final Map<String, OnDemandResource.Recipe> recipes = new LinkedHashMap<>();
    private final Map<String, Supplier<? extends Resource>> perClient = new LinkedHashMap<>();
    private int maxCopies = 1024;
    private boolean allowsOwnMethods;
    private boolean allowsSharedEpisodes;
    private ImageCompression images = ImageCompression.RAW;
    private @Nullable Duration callTimeout;

    @Override
    public EnvBuilder host(String name, Resource resource) {
        resources.put(unused(name), Objects.requireNonNull(resource));
        return this;
    }

    @Override
    public EnvBuilder hostOnDemand(String name, Supplier<? extends Resource> factory, Duration keep) {
        if (keep.isNegative()) {
            throw new IllegalArgumentException("keep must not be negative, but is " + keep);
        }
        recipes.put(unused(name), new OnDemandResource.Recipe(factory, keep));
        return this;
    }

    @Override
    public EnvBuilder hostPerClient(String name, Supplier<? extends Resource> factory) {
        perClient.put(unused(name), Objects.requireNonNull(factory));
        return this;
    }

    @Override
    public EnvBuilder maxCopies(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("maxCopies must be positive, but is " + limit);
        }
        maxCopies = limit;
        return this;
    }

    @Override
    public EnvBuilder allowOwnMethods() {
        allowsOwnMethods = true;
        return this;
    }

    @Override
    public EnvBuilder allowSharedEpisodes() {
        allowsSharedEpisodes = true;
        return this;
    }

    @Override
    public EnvBuilder jpeg(int quality) {
        images = ImageCompression.jpeg(quality);
        return this;
    }

    @Override
    public EnvBuilder callTimeout(Duration limit) {
        callTimeout = positive(limit, "callTimeout");
        return this;
    }

    @Override
    public EnvServer serve(String address) {
        if (resources.isEmpty() && recipes.isEmpty() && perClient.isEmpty()) {
            throw new IllegalStateException(
                    "there is nothing to serve; call host, hostOnDemand or hostPerClient first");
        }
        try {
            Hosting hosting = new Hosting(
                    new LinkedHashMap<>(resources),
                    new LinkedHashMap<>(recipes),
                    new LinkedHashMap<>(perClient),
                    maxCopies,
                    allowsOwnMethods,
                    allowsSharedEpisodes);
            return new ResourceServer(address, BuilderSettings.of(this).links(), hosting);
        } finally {
            resources.clear();
            recipes.clear();
            perClient.clear();
        }
    }

    @Override
    public EnvClient connect(String address) {
        BuilderSettings settings = BuilderSettings.of(this);
        return settings.onceServerIsUp(() -> RemoteResources.connect(address, settings.links(), images, callTimeout));
    }

    private String unused(String name) {
        if (name.isEmpty() || resources.containsKey(name) || recipes.containsKey(name) || perClient.containsKey(name)) {
            throw new IllegalArgumentException("the name '" + name + "' is empty or already hosted");
        }
        return name;
    }
}
