package dev.yonder.env.client;

import dev.yonder.api.RefusedException;
import dev.yonder.env.EnvClient;
import dev.yonder.env.Resource;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.link.LinkOptions;
import dev.yonder.protocol.Expect;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Connects to a server, and chooses the class of proxy for each kind of resource. */
public final class RemoteResources {
    private RemoteResources() {}

    public static EnvClient connect(
            String address, LinkOptions options, ImageCompression images, @Nullable Duration callTimeout) {
        return ServerConnection.open(address, options, images, callTimeout, RemoteResources::proxyOf);
    }

    private static Resource proxyOf(ResourceStub stub) {
        return switch (Expect.string(stub.descriptor.get("kind"))) {
            case "env" -> stub.isBatch() ? new RemoteEnv.Batched<>(stub) : new RemoteEnv.Single<>(stub);
            case "world" -> new RemoteWorld(stub);
            case "node" -> new RemoteNode(stub);
            case "policy" -> new RemotePolicy<>(stub);
            case "transformation" -> new RemoteTransformation(stub);
            default -> throw new RefusedException(stub + " is of a kind that this release does not know");
        };
    }
}
