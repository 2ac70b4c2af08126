package dev.yonder.env;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxy of a world. */
final class RemoteWorld extends RemoteResource implements World {
    RemoteWorld(Handle handle) {
        super(handle);
    }

    @Override
    public double step() {
        return Values.seconds(handle.call("step", Map.of()));
    }

    @Override
    public void reset(Reset reset) {
        handle.call("reset", keywords(reset));
    }

    @Override
    public void reload(Reset reset) {
        handle.call("reload", keywords(reset));
    }

    @Override
    public void afterReset(Reset reset) {
        handle.call("after_reset", keywords(reset));
    }

    @Override
    public void afterReload(Reset reset) {
        handle.call("after_reload", keywords(reset));
    }

    @Override
    public @Nullable Double timestep() {
        return handle.seconds("world_timestep");
    }

    @Override
    public @Nullable Double subtimestep() {
        return handle.seconds("world_subtimestep");
    }

    @Override
    public @Nullable Integer batchSize() {
        return handle.batchSize();
    }
}
