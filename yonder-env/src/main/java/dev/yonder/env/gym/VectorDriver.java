package dev.yonder.env.gym;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Env;
import dev.yonder.env.MultiAgentEnv;
import dev.yonder.env.Reset;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps copies of an env as one of Gymnasium's vector envs does. A single env is one copy that is never reset for it. */
public final class VectorDriver extends Driver {
    private final List<BaseEnv<?>> envs;
    private final Space observationSpace;
    private final Space actionSpace;
    private final Simulators simulators;
    private final Autoreset mode;
    private final PackedRows actions;
    private final Results results;

    /** Why there can be no step before all copies have been reset, or null if there can. */
    private @Nullable String unready = "call reset before the first step";

    /**
     * Takes single envs of one class, or one {@link BatchEnv}.
     *
     * @param autoreset the name of an {@link Autoreset}
     * @param threads how many threads step the copies, or 0 for as many as pay
     * @param maxSteps after how many steps an episode is truncated, or 0 for no limit
     */
    public VectorDriver(List<?> copies, String autoreset, int threads, int maxSteps) {
        this(
                copies.stream().<BaseEnv<?>>map(VectorDriver::asEnv).toList(),
                Autoreset.valueOf(autoreset),
                threads,
                maxSteps);
    }

    private VectorDriver(List<BaseEnv<?>> envs, Autoreset mode, int threads, int maxSteps) {
        super(envs);
        if (threads < 0 || threads > ParallelLoop.MAX_THREADS) {
            throw new IllegalArgumentException(
                    "threads must be from 1 to " + ParallelLoop.MAX_THREADS + ", not " + threads);
        }
        BaseEnv<?> first = envs.get(0);
        if (first instanceof BatchEnv && mode == Autoreset.NONE) {
            throw new IllegalArgumentException("this env is a BatchEnv; use make_vec");
        }
        this.envs = envs;
        this.mode = mode;
        this.observationSpace = first.observationSpace();
        this.actionSpace = first.actionSpace();
        IntStream.range(1, envs.size()).forEach(this::checkSpaces);
        this.simulators = first instanceof BatchEnv<?, ?> batch ? new WholeBatch(batch) : new SingleEnvs(envs, threads);
        this.actions = new PackedRows(simulators.single(actionSpace), simulators.rows(), 0);
        this.results = new Results(simulators.single(observationSpace), simulators.rows(), maxSteps, mode);
    }

    /** Tells whether one instance of this class is all the rows, so that no copies are to be made. */
    public static boolean isBatch(Object env) {
        return asEnv(env) instanceof BatchEnv;
    }

    /** Returns the names of the static fields that seem to hold state of the env's class, which its copies would share. */
    public List<String> sharedFields() {
        return Stream.<Class<?>>iterate(envs.get(0).getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .filter(field -> !Modifier.isFinal(field.getModifiers()) || changesWithUse(field.getType()))
                .map(field -> field.getDeclaringClass().getSimpleName() + "." + field.getName())
                .toList();
    }

    @Override
    Map<String, @Nullable Object> description() {
        BaseEnv<?> first = envs.get(0);
        Map<String, @Nullable Object> description = rendering(first.renderMode(), first.renderFps(), first.metadata());
        description.put("rows", simulators.rows());
        description.put("observation_space", simulators.single(observationSpace));
        description.put("action_space", simulators.single(actionSpace));
        return description;
    }

    /** Takes a list that has {@code [seed, options]} for each row that is to be reset, and null for the others. */
    @Override
    Object start(@Nullable Object arguments) {
        List<@Nullable Reset> resets = new ArrayList<>();
        for (Object row : Expect.list(arguments, simulators.rows())) {
            resets.add(row == null ? null : readReset(row));
        }
        if (resets.contains(null)) {
            requireReady();
        }
        unready = "the last reset has failed; reset again";
        results.clear();
        simulators.reset(resets, results);
        checkSpaces(0);
        Object payloads = results.toPayloads();
        unready = null;
        return payloads;
    }

    @Override
    Object advance(String packed) {
        requireReady();
        for (int row = 0; mode == Autoreset.DISABLED && row < simulators.rows(); row++) {
            if (results.hasEnded(row)) {
                throw new IllegalStateException("the episode of copy " + row + " has ended, and autoreset is disabled;"
                        + " reset it with options={'reset_mask': terminations | truncations}");
            }
        }
        actions.load(packed);
        unready = simulators.rows() == 1 ? null : "a step has failed when only some copies had moved; reset them all";
        results.clear();
        simulators.step(actions, mode, results);
        Object payloads = results.toPayloads();
        unready = null;
        return payloads;
    }

    @Override
    List<?> pictures() {
        return simulators.render();
    }

    private void requireReady() {
        if (unready != null) {
            throw new IllegalStateException(unready);
        }
    }

    private void checkSpaces(int copy) {
        BaseEnv<?> env = envs.get(copy);
        if (!env.observationSpace().equals(observationSpace)
                || !env.actionSpace().equals(actionSpace)) {
            throw new IllegalStateException("Gymnasium needs spaces that never differ, but they were "
                    + observationSpace + " and " + actionSpace + ", and copy " + copy + " has "
                    + env.observationSpace() + " and " + env.actionSpace());
        }
    }

    /** Arrays, lists and maps are left out, since in a final field most of them are tables of constants. */
    private static boolean changesWithUse(Class<?> type) {
        return RandomGenerator.class.isAssignableFrom(type)
                || Queue.class.isAssignableFrom(type)
                || type.getPackageName().equals(AtomicLong.class.getPackageName());
    }

    private static BaseEnv<?> asEnv(Object env) {
        if (env instanceof BaseEnv<?> known) {
            return known;
        }
        throw new IllegalArgumentException(env.getClass().getName()
                + (env instanceof MultiAgentEnv
                        ? " has several agents; use make_parallel"
                        : " is no env; implement " + Env.class.getName()));
    }
}
