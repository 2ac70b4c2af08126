package dev.yonder.env.client;

import dev.yonder.env.Reset;
import dev.yonder.env.World;
import dev.yonder.env.support.PeerValues;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxy of a world. */
final class RemoteWorld extends RemoteResource implements World {
    RemoteWorld(ResourceStub stub) {
        super(stub);
    }

    @Override
    public double step() {
        return PeerValues.seconds(stub.call("step", Map.of()));
    }

    @Override
    public void reset(Reset reset) {
        stub.call("reset", keywords(reset));
    }

    @Override
    public void reload(Reset reset) {
        stub.call("reload", keywords(reset));
    }

    @Override
    public void afterReset(Reset reset) {
        stub.call("after_reset", keywords(reset));
    }

    @Override
    public void afterReload(Reset reset) {
        stub.call("after_reload", keywords(reset));
    }

    @Override
    public @Nullable Double timestep() {
        return stub.seconds("world_timestep");
    }

    @Override
    public @Nullable Double subtimestep() {
        return stub.seconds("world_subtimestep");
    }

    @Override
    public @Nullable Integer batchSize() {
        return stub.batchSize();
    }
}
