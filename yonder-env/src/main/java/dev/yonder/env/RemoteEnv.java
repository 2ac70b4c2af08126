package dev.yonder.env;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The proxy of an env: all of {@link BaseEnv}, which only its two forms may implement. */
abstract class RemoteEnv<O> extends RemoteResource {
    RemoteEnv(Handle handle) {
        super(handle);
    }

    public Space observationSpace() {
        return required(handle.spaces().observation(), "observation");
    }

    public Space actionSpace() {
        return required(handle.spaces().action(), "action");
    }

    public Start<O> reset(Reset reset) {
        return Outcomes.start(handle.call("reset", keywords(reset)), handle.channel.dialect());
    }

    public Start<O> reload(Reset reset) {
        return Outcomes.start(handle.call("reload", keywords(reset)), handle.channel.dialect());
    }

    public boolean canReload() {
        return Expect.list(handle.descriptor.get("methods")).contains("reload");
    }

    public @Nullable Object render() {
        return handle.fetch("render");
    }

    public @Nullable String renderMode() {
        return handle.attribute(String.class, "render_mode");
    }

    public @Nullable Number renderFps() {
        return handle.attribute(Number.class, "render_fps");
    }

    public @Nullable Double controlTimestep() {
        return handle.seconds("control_timestep");
    }

    public Map<String, ?> metadata() {
        return handle.metadata();
    }

    public @Nullable World world() {
        return handle.linked(World.class, handle.descriptor.get("world"));
    }

    public @Nullable Node node() {
        return handle.linked(Node.class, handle.descriptor.get("node"));
    }

    static final class Single<O, A> extends RemoteEnv<O> implements Env<O, A> {
        Single(Handle handle) {
            super(handle);
        }

        @Override
        public Step<O> step(A action) {
            return Outcomes.step(handle.call("step", Map.of(), action), handle.channel.dialect());
        }
    }

    static final class Batched<O, A> extends RemoteEnv<O> implements BatchEnv<O, A> {
        Batched(Handle handle) {
            super(handle);
        }

        @Override
        public int batchSize() {
            return Objects.requireNonNull(handle.batchSize());
        }

        @Override
        public BatchStep<O> step(A actions) {
            return Outcomes.batchStep(handle.call("step", Map.of(), actions), handle.channel.dialect());
        }
    }
}
