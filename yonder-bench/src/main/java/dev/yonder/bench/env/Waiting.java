package dev.yonder.bench.env;

import dev.yonder.bench.harness.Lab;
import dev.yonder.env.DiscreteEnv;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.Space;
import java.time.Duration;

/** An env whose step waits for 50 ms, as one does that asks a device or a service. */
public final class Waiting implements DiscreteEnv<float[]> {
    @Override
    public Space observationSpace() {
        return Spaces.box(0, 1, 4);
    }

    @Override
    public int actionCount() {
        return 2;
    }

    @Override
    public Start<float[]> reset(Reset reset) {
        return new Start<>(new float[4]);
    }

    @Override
    public Step<float[]> step(int action) {
        Lab.pause(Duration.ofMillis(50));
        return new Step<>(new float[4], 1, false, false);
    }
}
