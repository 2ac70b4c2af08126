package arcade;

import dev.yonder.env.MultiAgentEnv;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.Space;
import java.util.List;
import java.util.Map;

/** Ends one of its agents in the first step, and by mistake goes on giving results for it. */
public final class Ghost implements MultiAgentEnv<Integer, Integer> {
    @Override
    public List<String> possibleAgents() {
        return List.of("ghost", "host");
    }

    @Override
    public Space observationSpace(String agent) {
        return Spaces.discrete(1);
    }

    @Override
    public Space actionSpace(String agent) {
        return Spaces.discrete(1);
    }

    @Override
    public Map<String, Start<Integer>> reset(Reset reset) {
        return Map.of("ghost", new Start<>(0), "host", new Start<>(0));
    }

    @Override
    public Map<String, Step<Integer>> step(Map<String, Integer> actions) {
        return Map.of(
                "ghost", new Step<>(0, 1, actions.containsKey("ghost"), false), "host", new Step<>(0, 1, false, false));
    }
}
