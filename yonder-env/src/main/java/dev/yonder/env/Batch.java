package dev.yonder.env;

import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Single environments that step in turn, on the caller's thread, as one batch. */
final class Batch<O, A> implements BatchEnv<O, A> {
    private final List<Env<?, ?>> envs;
    private final Env<?, ?> first;

    /** The spaces of one row, and those of the batch. */
    private Spaces single;

    private Spaces batched;

    Batch(List<? extends Env<?, ?>> envs) {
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
        this.single = sharedSpaces();
        this.batched = batch(single);
    }

    /** Gives each key one value for each row: as an array if all are numbers or flags, else a list with nulls. */
    static Map<?, ?> mergeInfos(List<Map<?, ?>> infos) {
        Map<Object, Object> merged = new LinkedHashMap<>();
        for (Map<?, ?> info : infos) {
            for (Object key : info.keySet()) {
                merged.computeIfAbsent(
                        key,
                        absent -> column(infos.stream().map(row -> row.get(key)).toList()));
            }
        }
        return merged;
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
        int size = envs.size();
        List<Object> rows = split(Values.fit(batched.action(), actions));
        List<Object> observations = new ArrayList<>(size);
        List<Map<?, ?>> infos = new ArrayList<>(size);
        double[] rewards = new double[size];
        boolean[] terminated = new boolean[size];
        boolean[] truncated = new boolean[size];
        for (int row = 0; row < size; row++) {
            Step<?> step = Values.<Env<?, Object>>declared(envs.get(row)).step(rows.get(row));
            observations.add(step.observation());
            infos.add(step.info());
            rewards[row] = step.reward();
            terminated[row] = step.terminated();
            truncated[row] = step.truncated();
        }
        return new BatchStep<>(
                Values.<O>declared(stack(single.observation(), observations)),
                NdArray.wrap(rewards),
                NdArray.wrap(terminated),
                NdArray.wrap(truncated),
                mergeInfos(infos));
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
        envs.forEach(Hosted::closeLogged);
    }

    private Start<O> start(Reset reset, BiFunction<Env<?, ?>, Reset, Start<?>> how) {
        reset.checkMask(envs.size());
        List<Start<?>> starts = new ArrayList<>();
        for (int row = 0; row < envs.size(); row++) {
            if (reset.selects(row)) {
                Long seed = reset.seed() == null ? null : reset.seed() + row;
                starts.add(how.apply(envs.get(row), new Reset(seed, null, reset.options())));
            }
        }
        Spaces now = sharedSpaces();
        if (!now.sameAs(single)) {
            single = now;
            batched = batch(now);
        }
        Object observations = stack(
                single.observation(), starts.stream().map(Start::observation).toList());
        return new Start<>(
                stack(single.context(), starts.stream().map(Start::context).toList()),
                Values.<O>declared(observations),
                mergeInfos(starts.stream().<Map<?, ?>>map(Start::info).toList()));
    }

    /** Takes all rows apart before any env moves, so that a batch of the wrong size leaves them as they were. */
    private List<Object> split(@Nullable Object actions) {
        Values.mapLeaves(batched.action(), actions, (space, leaf) -> {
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

    private Spaces sharedSpaces() {
        Spaces spaces = Spaces.of(first, 0);
        for (int row = 1; row < envs.size(); row++) {
            Spaces own = Spaces.of(envs.get(row), 0);
            if (!own.sameAs(spaces)) {
                throw new IllegalArgumentException("the envs of a batch need equal spaces, but row 0 has "
                        + spaces.toWire().get(1) + " and row " + row + " has "
                        + own.toWire().get(1));
            }
        }
        return spaces;
    }

    private Spaces batch(Spaces row) {
        return new Spaces(0, batch(row.observation()), batch(row.action()), batch(row.context()));
    }

    private @Nullable Space batch(@Nullable Space space) {
        return space == null ? null : space.batch(envs.size());
    }

    private static @Nullable Object stack(@Nullable Space space, List<?> rows) {
        if (space == null) {
            return rows.stream().allMatch(Objects::isNull) ? null : rows;
        }
        return rows.isEmpty() ? noRows(space) : space.stack(rows);
    }

    /** What a mask that selects nothing returns. */
    private static @Nullable Object noRows(Space space) {
        return Values.mapLeaves(
                space,
                space.stack(List.of(space.sample(new SplittableRandom(0)))),
                (own, row) -> row instanceof NdArray array ? emptied(array) : List.of());
    }

    private static NdArray emptied(NdArray rows) {
        long[] shape = rows.shape();
        shape[0] = 0;
        return NdArray.zeros(rows.dtype(), shape);
    }

    private static Object column(List<?> values) {
        List<?> scalars = values.stream().map(Values::scalar).toList();
        if (scalars.stream().allMatch(Boolean.class::isInstance)) {
            return Values.toArray(scalars, DType.BOOL, scalars.size());
        } else if (scalars.stream().allMatch(Batch::isInteger)) {
            return Values.toArray(scalars, DType.INT64, scalars.size());
        } else if (scalars.stream().allMatch(Batch::fitsDouble)) {
            return Values.toArray(scalars, DType.FLOAT64, scalars.size());
        }
        return values;
    }

    private static boolean isInteger(@Nullable Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static boolean fitsDouble(@Nullable Object value) {
        return value instanceof Double
                || value instanceof Float
                || (value instanceof Number number && isInteger(number) && Math.abs(number.doubleValue()) < 0x1p53);
    }
}
