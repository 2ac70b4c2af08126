package dev.yonder.env;

import dev.yonder.wire.value.NdArray;
import java.util.Map;

/** The result of a batch's step: as a {@link Step}, with one element of each array for each row. */
public record BatchStep<O>(O observation, NdArray rewards, NdArray terminated, NdArray truncated, Map<?, ?> info)
        implements Outcome<O> {
    /** A step with no info, over these arrays. */
    public BatchStep(O observation, float[] rewards, boolean[] terminated, boolean[] truncated) {
        this(observation, NdArray.wrap(rewards), NdArray.wrap(terminated), NdArray.wrap(truncated), Map.of());
    }

    /** Returns the mask of the rows for which a reset is due. */
    public boolean[] done() {
        boolean[] done = new boolean[(int) terminated.size()];
        for (int row = 0; row < done.length; row++) {
            done[row] = terminated.getBoolean(row) || truncated.getBoolean(row);
        }
        return done;
    }
}
