package dev.yonder.bench.wide;

import dev.yonder.env.Env;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TextSpace;
import java.util.Map;

/** An env whose step returns, in its info, the action that it was given. */
final class Mirror implements Env<String, Object> {
    static final String NAME = "mirror";

    @Override
    public Space observationSpace() {
        return TextSpace.of(0, 1);
    }

    @Override
    public Space actionSpace() {
        return TextSpace.of(0, Integer.MAX_VALUE);
    }

    @Override
    public Start<String> reset(Reset reset) {
        return new Start<>("");
    }

    @Override
    public Step<String> step(Object action) {
        return new Step<>("", 0, false, false, Map.of(NAME, action));
    }
}
