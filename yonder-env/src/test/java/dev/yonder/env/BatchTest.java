package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.env.support.BatchRows;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final BatchEnv<Map<String, NdArray>, Object> rovers = Envs.batch(2, Rover::new);

    @Test
    void stacksRowsThatReuseTheirArrays() {
        BatchStep<Map<String, NdArray>> first = rovers.step(floats(1, 2, 3, 4).reshape(2, 2));
        rovers.step(List.of(List.of(1, 1), List.of(1, 1)));

        assertThat(first.observation().get("position"))
                .isEqualTo(floats(1, 2, 3, 4).reshape(2, 2));
        assertThat(first.done()).containsExactly(false, true);
        assertThat(rovers.observationSpace().contains(first.observation())).isTrue();
    }

    @Test
    void actionsOfTheWrongSizeMoveNoRow() {
        for (long rows : List.of(1L, 3L)) {
            assertThatThrownBy(() -> rovers.step(NdArray.zeros(DType.FLOAT32, rows, 2)))
                    .hasMessage("the actions have " + rows + " rows, the batch 2");
        }
        assertThat(rovers.step(NdArray.zeros(DType.FLOAT32, 2, 2)).info().get("t"))
                .isEqualTo(NdArray.wrap(new long[] {1, 1}));
    }

    @Test
    void spacesChangeForAllRowsOrNone() {
        rovers.reset(Reset.DEFAULT.with("top_speed", 2.0));
        assertThat(rovers.actionSpace()).isEqualTo(BoxSpace.of(DType.FLOAT32, -2, 2, 2, 2));

        assertThatThrownBy(
                        () -> rovers.reset(Reset.DEFAULT.with("top_speed", 3.0).withMask(true, false)))
                .hasMessageStartingWith("the envs of a batch need equal spaces");
    }

    @Test
    void aKeyThatSomeRowsLackBecomesAListWithNulls() {
        Map<?, ?> merged = BatchRows.mergeInfos(List.of(Map.of("won", true), Map.of("won", false, "score", 0.5)));

        assertThat(merged.get("won")).isEqualTo(NdArray.wrap(new boolean[] {true, false}));
        assertThat(merged.get("score")).isEqualTo(Arrays.asList(null, 0.5));
    }

    @Test
    void numbersOfAnyKindMakeAnArrayUnlessOneWouldChange() {
        Map<?, ?> merged = BatchRows.mergeInfos(List.of(
                Map.of("cost", 0, "lives", NdArray.scalar(DType.INT32, 3), "id", Long.MAX_VALUE),
                Map.of("cost", 0.5f, "lives", (short) 2, "id", 0.5)));

        assertThat(merged.get("cost")).isEqualTo(NdArray.wrap(new double[] {0, 0.5}));
        assertThat(merged.get("lives")).isEqualTo(NdArray.wrap(new long[] {3, 2}));
        assertThat(merged.get("id")).isEqualTo(List.of(Long.MAX_VALUE, 0.5));
    }

    @Test
    void actionsMayBeAListOfEachRowsArray() {
        assertThat(rovers.step(List.of(floats(1, 2), NdArray.wrap(new double[] {3, 4})))
                        .observation()
                        .get("position"))
                .isEqualTo(floats(1, 2, 3, 4).reshape(2, 2));
        assertThatThrownBy(() -> rovers.step(List.of(floats(1, 2), floats(3))))
                .hasMessageStartingWith("expected numbers in the shape [2, 2]");
    }

    @Test
    void oneEnvCannotBeTwoRows() {
        Rover twice = new Rover();

        assertThatThrownBy(() -> Envs.batch(List.of(twice, new Rover(), twice)))
                .hasMessageStartingWith("rows 0 and 2 are the same env");
    }

    @Test
    void contextsWithNoSpaceArriveAsAList() {
        BatchEnv<NdArray, Object> seekers = Envs.batch(2, () -> new Samples.Mirror() {
            @Override
            public Start<Object> reset(Reset reset) {
                return new Start<>(reset.seed(), floats(0), Map.of());
            }
        });

        assertThat(seekers.reset(Reset.seeded(4)).context()).isEqualTo(List.of(4L, 5L));
        assertThat(seekers.reset().context()).isNull();
    }
}
