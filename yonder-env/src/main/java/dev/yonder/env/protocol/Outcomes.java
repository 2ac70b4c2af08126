package dev.yonder.env.protocol;

import dev.yonder.env.BatchStep;
import dev.yonder.env.Outcome;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.env.support.BatchRows;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tuples in which the results of an env travel. */
public final class Outcomes {
    private Outcomes() {}

    public static Tuple toWire(Outcome<?> outcome, ResourceSpaces spaces, ImageCompression images, Dialect dialect) {
        Object observation = images.mark(
                spaces.observation(), WireValues.sendable(spaces.observation(), outcome.observation()), dialect);
        Object info = outcome.info().isEmpty() ? outcome.info() : WireValues.copy(outcome.info());
        if (outcome instanceof Step<?> step) {
            return Tuple.of(observation, step.reward(), step.terminated(), step.truncated(), info);
        }
        if (outcome instanceof BatchStep<?> step) {
            return Tuple.of(observation, step.rewards(), step.terminated(), step.truncated(), info);
        }
        Object context = images.mark(spaces.context(), ((Start<?>) outcome).context(), dialect);
        return Tuple.of(context, observation, info);
    }

    public static <O> Start<O> start(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 3);
        O observation = PeerValues.declared(PeerValues.deliver(parts.get(1), dialect));
        return new Start<>(PeerValues.deliver(parts.get(0), dialect), observation, info(parts.get(2), dialect));
    }

    public static <O> Step<O> step(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 5);
        return new Step<>(
                PeerValues.<O>declared(PeerValues.deliver(parts.get(0), dialect)),
                PeerValues.number(parts.get(1)),
                PeerValues.flag(parts.get(2)),
                PeerValues.flag(parts.get(3)),
                info(parts.get(4), dialect));
    }

    public static <O> BatchStep<O> batchStep(@Nullable Object result, Dialect dialect) {
        List<?> parts = parts(result, 5);
        return new BatchStep<>(
                PeerValues.<O>declared(PeerValues.deliver(parts.get(0), dialect)),
                Expect.as(NdArray.class, parts.get(1)),
                Expect.as(NdArray.class, parts.get(2)),
                Expect.as(NdArray.class, parts.get(3)),
                info(parts.get(4), dialect));
    }

    /** UniEnv's batches send a list of infos when the rows' keys differ. */
    public static Map<?, ?> info(@Nullable Object info, Dialect dialect) {
        if (info instanceof List<?> rows) {
            return info(
                    BatchRows.mergeInfos(rows.stream()
                            .<Map<?, ?>>map(row -> Expect.as(Map.class, row))
                            .toList()),
                    dialect);
        }
        return info == null ? Map.of() : Expect.as(Map.class, PeerValues.deliver(info, dialect));
    }

    private static List<?> parts(@Nullable Object result, int size) {
        return Expect.list(PeerValues.untupled(result), size);
    }
}
