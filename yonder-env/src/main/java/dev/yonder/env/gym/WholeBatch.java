package dev.yonder.env.gym;

import dev.yonder.env.BatchEnv;
import dev.yonder.env.BatchStep;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.Pictures;
import dev.yonder.env.support.WireValues;
import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TupleSpace;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one {@link BatchEnv}. */
final class WholeBatch implements Simulators {
    private final BatchEnv<?, Object> env;
    private final Class<?> actionType;
    private final int[] all;

    WholeBatch(BatchEnv<?, ?> env) {
        this.env = PeerValues.declared(env);
        this.actionType = JavaValues.actionType(env, BatchEnv.class);
        this.all = IntStream.range(0, env.batchSize()).toArray();
    }

    @Override
    public int rows() {
        return all.length;
    }

    @Override
    public Space single(Space batched) {
        Space single = firstRow(batched);
        if (!single.batch(all.length).equals(batched)) {
            throw new IllegalArgumentException("the space " + batched + " is not " + all.length
                    + " rows of one space; build it with batch(" + all.length + ") from that of a row");
        }
        return single;
    }

    @Override
    public void reset(List<@Nullable Reset> resets, Results results) {
        int[] rows = IntStream.of(all).filter(row -> resets.get(row) != null).toArray();
        List<Reset> asOne = IntStream.of(rows)
                .mapToObj(row -> forRowZero(Objects.requireNonNull(resets.get(row)), row))
                .distinct()
                .toList();
        if (asOne.size() > 1) {
            throw new IllegalArgumentException("a BatchEnv takes one seed and one set of options for all its rows");
        }
        asOne.forEach(reset -> reset(rows, reset, results));
    }

    @Override
    public void step(PackedRows actions, Autoreset mode, Results results) {
        int[] due = mode == Autoreset.NEXT_STEP ? ended(results) : new int[0];
        BatchStep<?> step = stepAllBut(due, PeerValues.declared(JavaValues.convert(actions.getAll(), actionType)));
        long[] shape = {all.length};
        double[] rewards = step.rewards().reshape(shape).toDoubleArray();
        boolean[] terminated = step.terminated().reshape(shape).toBooleanArray();
        boolean[] truncated = step.truncated().reshape(shape).toBooleanArray();
        List<Map<?, ?>> infos = split(step.info(), all.length);
        results.observe(all, step.observation());
        for (int row = 0; row < all.length; row++) {
            results.stepped(row, rewards[row], terminated[row], truncated[row], infos.get(row));
        }
        if (mode == Autoreset.SAME_STEP) {
            due = ended(results);
            IntStream.of(due).forEach(results::keepAsFinal);
        }
        if (due.length > 0) {
            reset(due, Reset.DEFAULT, results);
        }
    }

    @Override
    public List<?> render() {
        return split(Collections.singletonMap("frame", Pictures.toWire(env.render())), all.length).stream()
                .map(row -> row.get("frame"))
                .toList();
    }

    private BatchStep<?> stepAllBut(int[] skipped, Object actions) {
        if (skipped.length == 0) {
            return env.step(actions);
        }
        boolean[] mask = new boolean[all.length];
        Arrays.fill(mask, true);
        IntStream.of(skipped).forEach(row -> mask[row] = false);
        return env.stepOnly(actions, mask);
    }

    private int[] ended(Results results) {
        int[] rows = new int[all.length];
        int count = 0;
        for (int row : all) {
            if (results.hasEnded(row)) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    private void reset(int[] rows, Reset reset, Results results) {
        boolean[] mask = new boolean[all.length];
        IntStream.of(rows).forEach(row -> mask[row] = true);
        Start<?> start = env.reset(rows.length == all.length ? reset : reset.withMask(mask));
        List<Map<?, ?>> infos = split(Results.infoOf(start), rows.length);
        results.observe(rows, start.observation());
        for (int i = 0; i < rows.length; i++) {
            results.started(rows[i], infos.get(i));
        }
    }

    /** Gymnasium gives row {@code i} the seed {@code seed + i}, which a batch does for itself. */
    private static Reset forRowZero(Reset reset, int row) {
        return new Reset(reset.seed() == null ? null : reset.seed() - row, null, reset.options());
    }

    /** A value that has one part for each row is taken apart, and any other is given to every row. */
    private static List<Map<?, ?>> split(Map<?, ?> info, int rows) {
        if (info.isEmpty()) {
            return Collections.nCopies(rows, info);
        }
        List<Map<@Nullable Object, @Nullable Object>> split = new ArrayList<>();
        IntStream.range(0, rows).forEach(row -> split.add(new LinkedHashMap<>()));
        ((Map<?, ?>) Objects.requireNonNull(WireValues.copy(info))).forEach((key, value) -> {
            Object parts = value instanceof Map<?, ?> inner
                    ? split(inner, rows)
                    : value instanceof NdArray array && array.rank() > 0 ? JavaValues.rows(array) : value;
            for (int row = 0; row < rows; row++) {
                Object own = parts instanceof List<?> list && list.size() == rows ? list.get(row) : value;
                if (own != null) {
                    split.get(row).put(key, own);
                }
            }
        });
        return List.copyOf(split);
    }

    private static Space firstRow(Space batched) {
        Space single;
        if (batched instanceof DictSpace dict) {
            Map<String, Space> parts = new LinkedHashMap<>(dict.spaces());
            parts.replaceAll((key, part) -> firstRow(part));
            single = DictSpace.of(parts);
        } else if (batched instanceof TupleSpace tuple) {
            single = TupleSpace.of(
                    tuple.spaces().stream().map(WholeBatch::firstRow).toArray(Space[]::new));
        } else if (batched instanceof BoxSpace box && box.shape().length > 0) {
            single = BoxSpace.of(box.row(box.low(), 0), box.row(box.high(), 0), afterFirstAxis(box.shape()));
        } else if (batched instanceof BinarySpace bits && bits.shape().length > 0) {
            single = BinarySpace.of(afterFirstAxis(bits.shape()));
        } else {
            throw new IllegalArgumentException("a BatchEnv's spaces must be arrays whose first axis is the batch, or"
                    + " dicts and tuples of them, not " + batched + "; give make_vec a single env instead");
        }
        return single.withMetadata(batched.metadata());
    }

    private static long[] afterFirstAxis(long[] shape) {
        return Arrays.copyOfRange(shape, 1, shape.length);
    }
}
