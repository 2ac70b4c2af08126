package dev.yonder.env;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tuples in which the results of an env travel. */
final class Outcomes {
    private Outcomes() {}

    static Tuple toWire(Outcome<?> outcome, Spaces spaces, Images images, Dialect dialect) {
        Object observation = images.mark(spaces.observation(), outcome.observation(), dialect);
        if (outcome instanceof Step<?> step) {
            return Tuple.of(observation, step.reward(), step.terminated(), step.truncated(), step.info());
        }
        if (outcome instanceof BatchStep<?> step) {
            return Tuple.of(observation, step.rewards(), step.terminated(), step.truncated(), step.info());
        }
        Object context = images.mark(spaces.context(), ((Start<?>) outcome).context(), dialect);
        return Tuple.of(context, observation, outcome.info());
    }

    static <O> Start<O> start(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 3);
        O observation = Values.declared(Values.deliver(parts.get(1), dialect));
        return new Start<>(Values.deliver(parts.get(0), dialect), observation, info(parts.get(2), dialect));
    }

    static <O> Step<O> step(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 5);
        return new Step<>(
                Values.<O>declared(Values.deliver(parts.get(0), dialect)),
                Values.number(parts.get(1)),
                Values.flag(parts.get(2)),
                Values.flag(parts.get(3)),
                info(parts.get(4), dialect));
    }

    static <O> BatchStep<O> batchStep(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 5);
        return new BatchStep<>(
                Values.<O>declared(Values.deliver(parts.get(0), dialect)),
                Expect.as(NdArray.class, parts.get(1)),
                Expect.as(NdArray.class, parts.get(2)),
                Expect.as(NdArray.class, parts.get(3)),
                info(parts.get(4), dialect));
    }

    /** UniEnv's batches send a list of infos when the rows' keys differ. */
    static Map<?, ?> info(@Nullable Object info, Dialect dialect) {
        if (info instanceof List<?> rows) {
            return info(
                    Batch.mergeInfos(rows.stream()
                            .<Map<?, ?>>map(row -> Expect.as(Map.class, row))
                            .toList()),
                    dialect);
        }
        return info == null ? Map.of() : Expect.as(Map.class, Values.deliver(info, dialect));
    }

    private static List<?> parts(@Nullable Object result, int size) {
        return Expect.list(Values.untupled(result), size);
    }
}
