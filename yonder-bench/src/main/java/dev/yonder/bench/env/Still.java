package dev.yonder.bench.env;

import dev.yonder.env.Env;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;

/** An env that always shows the same, and rewards the action's first number. */
record Still(NdArray seen) implements Env<NdArray, NdArray> {
    /** The numbers of an action are below this. */
    static final int ACTIONS = 1024;

    @Override
    public Space observationSpace() {
        return BoxSpace.of(seen.dtype(), 0, 255, seen.shape());
    }

    @Override
    public Space actionSpace() {
        return BoxSpace.of(DType.FLOAT32, 0, ACTIONS, 4);
    }

    @Override
    public Start<NdArray> reset(Reset reset) {
        return new Start<>(seen);
    }

    @Override
    public Step<NdArray> step(NdArray action) {
        return new Step<>(seen, action.getDouble(0), false, false);
    }
}
