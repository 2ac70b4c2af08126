package dev.yonder.env.server;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.BatchStep;
import dev.yonder.env.Env;
import dev.yonder.env.Outcome;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.wire.space.Space;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shared env as the client that has claimed it drives it: its subscribers still get each result, and closing it only
 * gives it back. It has the methods of {@code BaseEnv}, but that is sealed, so only its subclasses say so.
 */
abstract class ClaimedEnv {
    final HostedResource hosted;
    private final BaseEnv<Object> env;
    private final Runnable release;

    private ClaimedEnv(HostedResource hosted, Runnable release) {
        this.hosted = hosted;
        this.env = PeerValues.declared(hosted.resource);
        this.release = release;
    }

    public Space observationSpace() {
        return env.observationSpace();
    }

    public Space actionSpace() {
        return env.actionSpace();
    }

    public Start<Object> reset(Reset reset) {
        return published("reset", () -> env.reset(reset));
    }

    public @Nullable Object render() {
        return hosted.run("render", env::render);
    }

    public @Nullable String renderMode() {
        return env.renderMode();
    }

    public @Nullable Number renderFps() {
        return env.renderFps();
    }

    public Map<String, ?> metadata() {
        return env.metadata();
    }

    public void close() {
        release.run();
    }

    Outcome<?> advance(Object action) {
        return published("step", () -> ResourceMethods.step(env, action));
    }

    <T extends Outcome<?>> T published(String method, Supplier<T> call) {
        T outcome = Objects.requireNonNull(hosted.run(method, call), "the env returned null");
        hosted.publisher.publish(method, outcome);
        return outcome;
    }

    static final class Single extends ClaimedEnv implements Env<Object, Object> {
        Single(HostedResource hosted, Runnable release) {
            super(hosted, release);
        }

        @Override
        public Step<Object> step(Object action) {
            return PeerValues.declared(advance(action));
        }
    }

    static final class Batched extends ClaimedEnv implements BatchEnv<Object, Object> {
        Batched(HostedResource hosted, Runnable release) {
            super(hosted, release);
        }

        @Override
        public int batchSize() {
            return ((BatchEnv<?, ?>) hosted.resource).batchSize();
        }

        @Override
        public BatchStep<Object> step(Object actions) {
            return PeerValues.declared(advance(actions));
        }

        @Override
        public BatchStep<Object> stepOnly(Object actions, boolean[] mask) {
            BatchEnv<Object, Object> batch = PeerValues.declared(hosted.resource);
            return published("step", () -> batch.stepOnly(JavaValues.action(batch, BatchEnv.class, actions), mask));
        }
    }
}
