package dev.yonder.env.client;

import dev.yonder.env.BatchEnv;
import dev.yonder.env.BatchStep;
import dev.yonder.env.Env;
import dev.yonder.env.Node;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.env.World;
import dev.yonder.env.protocol.Outcomes;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The proxy of an env. It has the methods of {@code BaseEnv}, but that is sealed, so only its subclasses say so. */
abstract class RemoteEnv<O> extends RemoteResource {
    RemoteEnv(ResourceStub stub) {
        super(stub);
    }

    public Space observationSpace() {
        return required(stub.spaces().observation(), "observation");
    }

    public Space actionSpace() {
        return required(stub.spaces().action(), "action");
    }

    public Start<O> reset(Reset reset) {
        return Outcomes.start(stub.call("reset", keywords(reset)), stub.dialect());
    }

    public Start<O> reload(Reset reset) {
        return Outcomes.start(stub.call("reload", keywords(reset)), stub.dialect());
    }

    public boolean canReload() {
        return Expect.list(stub.descriptor.get("methods")).contains("reload");
    }

    public @Nullable Object render() {
        return stub.fetch("render");
    }

    public @Nullable String renderMode() {
        return stub.attribute(String.class, "render_mode");
    }

    public @Nullable Number renderFps() {
        return stub.attribute(Number.class, "render_fps");
    }

    public @Nullable Double controlTimestep() {
        return stub.seconds("control_timestep");
    }

    public Map<String, ?> metadata() {
        return stub.metadata();
    }

    public @Nullable World world() {
        return stub.linked(World.class, stub.descriptor.get("world"));
    }

    public @Nullable Node node() {
        return stub.linked(Node.class, stub.descriptor.get("node"));
    }

    static final class Single<O, A> extends RemoteEnv<O> implements Env<O, A> {
        Single(ResourceStub stub) {
            super(stub);
        }

        @Override
        public Step<O> step(A action) {
            return Outcomes.step(stub.call("step", Map.of(), action), stub.dialect());
        }
    }

    static final class Batched<O, A> extends RemoteEnv<O> implements BatchEnv<O, A> {
        Batched(ResourceStub stub) {
            super(stub);
        }

        @Override
        public int batchSize() {
            return Objects.requireNonNull(stub.batchSize());
        }

        @Override
        public BatchStep<O> step(A actions) {
            return Outcomes.batchStep(stub.call("step", Map.of(), actions), stub.dialect());
        }
    }
}
