package dev.yonder.env.gym;

import dev.yonder.env.Start;
import dev.yonder.env.support.WireValues;
import dev.yonder.wire.space.Space;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The latest result of each row, and how far its episode has come. The header of the packed observations has the
 * rewards as float64, then the flags of termination, then those of truncation. Threads may write different rows at once.
 */
final class Results {
    private final int rows;
    private final int maxSteps;
    private final int[] steps;
    private final PackedRows observations;
    private final ByteBuffer header;
    private final @Nullable Map<?, ?>[] infos;
    private final @Nullable PackedRows finalObservations;
    private final @Nullable Map<?, ?>[] finalInfos;
    /** Set by any thread that has written an info or a final observation, and read once all have finished. */
    private boolean hasExtras;

    /** An episode is truncated after {@code maxSteps}, unless that is 0. */
    Results(Space space, int rows, int maxSteps, Autoreset mode) {
        this.rows = rows;
        this.maxSteps = maxSteps;
        this.steps = new int[rows];
        this.observations = new PackedRows(space, rows, Math.multiplyExact(rows, Double.BYTES + 2));
        this.header = observations.buffer();
        this.infos = new Map<?, ?>[rows];
        this.finalObservations = mode == Autoreset.SAME_STEP ? new PackedRows(space, rows, 0) : null;
        this.finalInfos = new Map<?, ?>[rows];
    }

    void observe(int row, @Nullable Object observation) {
        try {
            observations.put(row, observation);
        } catch (IllegalArgumentException e) {
            throw misfit(e);
        }
    }

    /** Takes a batch with one observation for each of these rows. */
    void observe(int[] selected, @Nullable Object batch) {
        try {
            observations.putMany(selected, batch);
        } catch (IllegalArgumentException e) {
            throw misfit(e);
        }
    }

    /** Notes that an episode has begun. The reward and flags stay if they belong to the same step. */
    void started(int row, Map<?, ?> info) {
        steps[row] = 0;
        if (finalInfos[row] == null) {
            put(row, 0, false, false);
        }
        inform(row, info);
    }

    void stepped(int row, double reward, boolean terminated, boolean truncated, Map<?, ?> info) {
        put(row, reward, terminated, truncated || (maxSteps > 0 && ++steps[row] >= maxSteps));
        inform(row, info);
    }

    boolean hasEnded(int row) {
        return (header.get(Double.BYTES * rows + row) | header.get((Double.BYTES + 1) * rows + row)) != 0;
    }

    /** Sets the row's observation and info aside, before a reset in the same step replaces them. */
    void keepAsFinal(int row) {
        observations.copy(row, Objects.requireNonNull(finalObservations), row);
        finalInfos[row] = Objects.requireNonNullElse(infos[row], Map.of());
        hasExtras = true;
    }

    /** Forgets the infos and final observations of the call before. */
    void clear() {
        if (hasExtras) {
            Arrays.fill(infos, null);
            Arrays.fill(finalInfos, null);
            hasExtras = false;
        }
    }

    /** Returns the payload of the packed rows, and with it one of all that is not packed if there is any such thing. */
    Object toPayloads() {
        Object packed = Payloads.ofBytes(observations.bytes());
        if (!hasExtras && observations.loose().isEmpty()) {
            return packed;
        }
        return List.of(packed, Payloads.of(Arrays.asList(observations.loose(), InfoColumns.of(infos), finals())));
    }

    private @Nullable List<Object> finals() {
        int[] ended =
                IntStream.range(0, rows).filter(row -> finalInfos[row] != null).toArray();
        if (ended.length == 0) {
            return null;
        }
        PackedRows last = Objects.requireNonNull(finalObservations).select(ended);
        return List.of(last.bytes(), last.loose(), InfoColumns.of(finalInfos));
    }

    private void put(int row, double reward, boolean terminated, boolean truncated) {
        header.putDouble(Double.BYTES * row, reward);
        header.put(Double.BYTES * rows + row, (byte) (terminated ? 1 : 0));
        header.put((Double.BYTES + 1) * rows + row, (byte) (truncated ? 1 : 0));
    }

    private void inform(int row, Map<?, ?> info) {
        if (!info.isEmpty()) {
            infos[row] = (Map<?, ?>) WireValues.copy(info);
            hasExtras = true;
        } else if (infos[row] != null) {
            infos[row] = null;
        }
    }

    /** Returns the info of a reset, with its context under that key, since Gymnasium has no other place for one. */
    static Map<?, ?> infoOf(Start<?> start) {
        if (start.context() == null) {
            return start.info();
        }
        Map<@Nullable Object, @Nullable Object> info = new LinkedHashMap<>(start.info());
        if (info.put("context", start.context()) != null) {
            throw new IllegalStateException("the env has a context, and an info of that name; rename the info");
        }
        return info;
    }

    private static IllegalStateException misfit(IllegalArgumentException cause) {
        return new IllegalStateException("the observation does not fit its space: " + cause.getMessage(), cause);
    }
}
