package dev.yonder.env;

import dev.yonder.env.support.BatchRows;
import dev.yonder.env.support.Closing;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.env.support.WireValues;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Single environments that step in turn, on the caller's thread, as one batch. */
final class SerialBatch<O, A> implements BatchEnv<O, A> {
    private final List<Env<?, ?>> envs;
    private final Env<?, ?> first;
    /** What each row has last observed. */
    private final List<@Nullable Object> observations;

    /** The spaces of one row, and those of the batch. */
    private ResourceSpaces single;

    private ResourceSpaces batched;

    SerialBatch(List<? extends Env<?, ?>> envs) {
        if (envs.isEmpty()) {
            throw new IllegalArgumentException("a batch needs at least one env");
        }
        IdentityHashMap<Env<?, ?>, Integer> rows = new IdentityHashMap<>();
        for (Env<?, ?> env : envs) {
            Integer earlier = rows.putIfAbsent(env, rows.size());
            if (earlier != null) {
                throw new IllegalArgumentException("rows " + earlier + " and " + rows.size()
                        + " are the same env, which would take both rows' actions; give each row its own");
            }
        }
        this.envs = List.copyOf(envs);
        this.first = envs.get(0);
        this.observations = Arrays.asList(new Object[envs.size()]);
        this.single = sharedSpaces();
        this.batched = batch(single);
    }

    @Override
    public int batchSize() {
        return envs.size();
    }

    @Override
    public Space observationSpace() {
        return Objects.requireNonNull(batched.observation());
    }

    @Override
    public Space actionSpace() {
        return Objects.requireNonNull(batched.action());
    }

    @Override
    public @Nullable Space contextSpace() {
        return batched.context();
    }

    @Override
    public Start<O> reset(Reset reset) {
        return start(reset, Env::reset);
    }

    @Override
    public Start<O> reload(Reset reset) {
        return start(reset, Env::reload);
    }

    @Override
    public boolean canReload() {
        return envs.stream().allMatch(Env::canReload);
    }

    @Override
    public BatchStep<O> step(A actions) {
        return advance(actions, row -> true);
    }

    /** A row that is left out repeats its observation, with no reward, flag or info. */
    @Override
    public BatchStep<O> stepOnly(A actions, boolean[] mask) {
        BatchRows.checkMask(NdArray.wrap(mask), envs.size());
        return advance(actions, row -> mask[row]);
    }

    private BatchStep<O> advance(A actions, IntPredicate selected) {
        int size = envs.size();
        List<Object> rows = split(PeerValues.fit(batched.action(), actions));
        List<Map<?, ?>> infos = new ArrayList<>(size);
        double[] rewards = new double[size];
        boolean[] terminated = new boolean[size];
        boolean[] truncated = new boolean[size];
        for (int row = 0; row < size; row++) {
            if (!selected.test(row)) {
                infos.add(Map.of());
                continue;
            }
            Env<?, Object> env = PeerValues.declared(envs.get(row));
            Step<?> step = env.step(JavaValues.action(env, Env.class, rows.get(row)));
            observations.set(row, step.observation());
            infos.add(step.info());
            rewards[row] = step.reward();
            terminated[row] = step.terminated();
            truncated[row] = step.truncated();
        }
        return new BatchStep<>(
                PeerValues.<O>declared(stack(single.observation(), observations)),
                NdArray.wrap(rewards),
                NdArray.wrap(terminated),
                NdArray.wrap(truncated),
                BatchRows.mergeInfos(infos));
    }

    /** Returns each row's rendering, in a list. */
    @Override
    public @Nullable Object render() {
        return renderMode() == null ? null : envs.stream().map(Env::render).toList();
    }

    @Override
    public @Nullable String renderMode() {
        return first.renderMode();
    }

    @Override
    public @Nullable Number renderFps() {
        return first.renderFps();
    }

    @Override
    public @Nullable Double controlTimestep() {
        return first.controlTimestep();
    }

    @Override
    public Map<String, ?> metadata() {
        return first.metadata();
    }

    @Override
    public void close() {
        envs.forEach(Closing::closeLogged);
    }

    private Start<O> start(Reset reset, BiFunction<Env<?, ?>, Reset, Start<?>> how) {
        BatchRows.checkMask(reset.mask(), envs.size());
        List<Start<?>> starts = new ArrayList<>();
        for (int row = 0; row < envs.size(); row++) {
            if (reset.selects(row)) {
                Long seed = reset.seed() == null ? null : reset.seed() + row;
                Start<?> start = how.apply(envs.get(row), new Reset(seed, null, reset.options()));
                starts.add(start);
                observations.set(row, start.observation());
            }
        }
        ResourceSpaces now = sharedSpaces();
        if (!now.sameAs(single)) {
            single = now;
            batched = batch(now);
        }
        Object stacked = stack(
                single.observation(), starts.stream().map(Start::observation).toList());
        return new Start<>(
                stack(single.context(), starts.stream().map(Start::context).toList()),
                PeerValues.<O>declared(stacked),
                BatchRows.mergeInfos(starts.stream().<Map<?, ?>>map(Start::info).toList()));
    }

    /** Takes all rows apart before any env moves, so that a batch of the wrong size leaves them as they were. */
    private List<Object> split(@Nullable Object actions) {
        PeerValues.mapLeaves(batched.action(), actions, (space, leaf) -> {
            long rows = leaf instanceof NdArray array
                    ? (array.rank() == 0 ? 0 : array.shape()[0])
                    : leaf instanceof List<?> list ? list.size() : envs.size();
            if (rows != envs.size()) {
                throw new IllegalArgumentException("the actions have " + rows + " rows, the batch " + envs.size());
            }
            return leaf;
        });
        Space space = Objects.requireNonNull(single.action());
        return IntStream.range(0, envs.size())
                .mapToObj(row -> space.row(actions, row))
                .toList();
    }

    private ResourceSpaces sharedSpaces() {
        ResourceSpaces spaces = spacesOf(first);
        for (int row = 1; row < envs.size(); row++) {
            ResourceSpaces own = spacesOf(envs.get(row));
            if (!own.sameAs(spaces)) {
                throw new IllegalArgumentException("the envs of a batch need equal spaces, but row 0 has "
                        + spaces.toWire().get(1) + " and row " + row + " has "
                        + own.toWire().get(1));
            }
        }
        return spaces;
    }

    private static ResourceSpaces spacesOf(Env<?, ?> env) {
        return new ResourceSpaces(0, env.observationSpace(), env.actionSpace(), env.contextSpace());
    }

    private ResourceSpaces batch(ResourceSpaces row) {
        return new ResourceSpaces(0, batch(row.observation()), batch(row.action()), batch(row.context()));
    }

    private @Nullable Space batch(@Nullable Space space) {
        return space == null ? null : space.batch(envs.size());
    }

    private static @Nullable Object stack(@Nullable Space space, List<?> rows) {
        if (space == null) {
            return rows.stream().allMatch(Objects::isNull) ? null : rows;
        }
        return rows.isEmpty()
                ? noRows(space)
                : space.stack(rows.stream()
                        .map(row -> WireValues.stackable(space, row))
                        .toList());
    }

    /** Returns a batch of zero rows, for a reset whose mask selects nothing. */
    private static @Nullable Object noRows(Space space) {
        return PeerValues.mapLeaves(
                space,
                space.stack(List.of(space.sample(new SplittableRandom(0)))),
                (own, row) -> row instanceof NdArray array ? emptied(array) : List.of());
    }

    private static NdArray emptied(NdArray rows) {
        long[] shape = rows.shape();
        shape[0] = 0;
        return NdArray.zeros(rows.dtype(), shape);
    }
}
