package dev.yonder.env.gym;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.MultiAgentEnv;
import dev.yonder.env.Outcome;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.Pictures;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps a {@link MultiAgentEnv} for PettingZoo. */
public final class AgentsDriver extends Driver {
    private final MultiAgentEnv<?, @Nullable Object> env;
    private final Class<?> actionType;
    private final Map<String, Space> observationSpaces = new LinkedHashMap<>();
    private final Map<String, Space> actionSpaces = new LinkedHashMap<>();

    /** Takes a {@link MultiAgentEnv}. */
    public AgentsDriver(Object agents) {
        super(List.of(asEnv(agents)));
        this.env = PeerValues.declared(agents);
        this.actionType = JavaValues.actionType(env, MultiAgentEnv.class);
        for (String agent : env.possibleAgents()) {
            observationSpaces.put(agent, env.observationSpace(agent));
            actionSpaces.put(agent, env.actionSpace(agent));
        }
    }

    @Override
    Map<String, @Nullable Object> description() {
        Map<String, @Nullable Object> description = rendering(env.renderMode(), env.renderFps(), env.metadata());
        description.put("observation_spaces", observationSpaces);
        description.put("action_spaces", actionSpaces);
        description.put("state_space", env.stateSpace());
        return description;
    }

    /** Takes {@code [seed, options]}, and returns {@code [observation, info]} for each agent. */
    @Override
    Object start(@Nullable Object arguments) {
        Map<String, Object> starts = new LinkedHashMap<>();
        env.reset(readReset(arguments))
                .forEach((agent, start) -> starts.put(
                        agent, Arrays.asList(observation(agent, start), WireValues.copy(Results.infoOf(start)))));
        return Payloads.of(starts);
    }

    /** Takes an action for each live agent, and returns the five parts of a step for each agent. */
    @Override
    Object advance(String actions) {
        Map<String, @Nullable Object> converted = new LinkedHashMap<>(Expect.object(Payloads.value(actions)));
        converted.replaceAll((agent, action) ->
                JavaValues.convert(WireValues.copy(spaceOf(agent, actionSpaces), action), actionType));
        Map<String, Object> steps = new LinkedHashMap<>();
        env.step(converted)
                .forEach((agent, step) -> steps.put(
                        agent,
                        Arrays.asList(
                                observation(agent, step),
                                step.reward(),
                                step.terminated(),
                                step.truncated(),
                                WireValues.copy(step.info()))));
        return Payloads.of(steps);
    }

    @Override
    List<?> pictures() {
        return Collections.singletonList(Pictures.toWire(env.render()));
    }

    /** Returns the env's view of the whole. */
    public Object state() {
        return alone(() -> {
            Space space = env.stateSpace();
            return Payloads.of(space == null ? WireValues.copy(env.state()) : WireValues.copy(space, env.state()));
        });
    }

    private @Nullable Object observation(String agent, Outcome<?> outcome) {
        Space space = spaceOf(agent, observationSpaces);
        try {
            return WireValues.copy(space, outcome.observation());
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(
                    "the observation of " + agent + " does not fit its space: " + e.getMessage(), e);
        }
    }

    private static Space spaceOf(String agent, Map<String, Space> spaces) {
        Space space = spaces.get(agent);
        if (space == null) {
            throw new IllegalArgumentException(agent + " is not among the possible agents " + spaces.keySet());
        }
        return space;
    }

    private static MultiAgentEnv<?, ?> asEnv(Object env) {
        if (env instanceof MultiAgentEnv<?, ?> agents) {
            return agents;
        }
        throw new IllegalArgumentException(env.getClass().getName()
                + (env instanceof BaseEnv
                        ? " has one agent; use make"
                        : " is no env; implement " + MultiAgentEnv.class.getName()));
    }
}
