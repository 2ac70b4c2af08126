package arcade;

import dev.yonder.env.MultiAgentEnv;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runners on a ring, each of whom is out on reaching its start again. A late one joins at the third step. */
public final class Tag implements MultiAgentEnv<Map<String, Object>, Tag.Move> {
    private static final int RING = 8;

    public enum Move {
        STAY,
        WALK,
        RUN
    }

    private final Map<String, Integer> places = new HashMap<>();
    private int steps;

    @Override
    public List<String> possibleAgents() {
        return List.of("red", "blue", "late");
    }

    @Override
    public Space observationSpace(String agent) {
        return DictSpace.of(Map.of(
                "observation", DictSpace.of(Map.of("place", Spaces.discrete(RING), "image", Spaces.image(4, 4, 3))),
                "action_mask", Spaces.multiBinary(Move.values().length)));
    }

    @Override
    public Space actionSpace(String agent) {
        return Spaces.discrete(Move.values().length);
    }

    @Override
    public Map<String, Start<Map<String, Object>>> reset(Reset reset) {
        steps = 0;
        places.clear();
        places.putAll(Map.of("red", 0, "blue", 4));
        return Map.of("red", new Start<>(look(0)), "blue", new Start<>(look(4)));
    }

    @Override
    public Map<String, Step<Map<String, Object>>> step(Map<String, Move> actions) {
        actions.forEach(
                (agent, move) -> places.merge(agent, move == Move.RUN ? 2 : move == Move.WALK ? 1 : 0, Integer::sum));
        if (++steps == 3) {
            places.put("late", 0);
        }
        Map<String, Step<Map<String, Object>>> results = new HashMap<>();
        places.forEach((agent, place) -> results.put(
                agent,
                new Step<>(
                        look(place % RING),
                        place,
                        place >= RING,
                        steps >= 12,
                        Map.of("move", Optional.ofNullable(actions.get(agent))))));
        places.values().removeIf(place -> place >= RING);
        return results;
    }

    @Override
    public Space stateSpace() {
        return Spaces.box(0, 12, 1);
    }

    @Override
    public float[] state() {
        return new float[] {steps};
    }

    @Override
    public int[][][] render() {
        return new int[][][] {{{255, 0, steps}}};
    }

    public int runners() {
        return places.size();
    }

    private static Map<String, Object> look(int place) {
        return Map.of("observation", Map.of("place", place, "image", new byte[4][4][3]), "action_mask", new boolean[] {
            true, true, place % 2 == 0
        });
    }
}
