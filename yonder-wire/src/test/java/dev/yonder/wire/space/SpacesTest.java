package dev.yonder.wire.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Wire;
import dev.yonder.wire.space.GraphSpace.Count;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SpacesTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final BoxSpace UNIT = BoxSpace.of(DType.FLOAT32, 0, 1, 2);

    @Test
    void boundsAreInclusiveAndBroadcast() {
        BoxSpace box = BoxSpace.of(
                NdArray.wrap(new int[] {0, 1, 2}),
                NdArray.wrap(new int[] {5, 6}).reshape(2, 1),
                2,
                3);
        assertThat(box.low().shape()).containsExactly(1, 3);
        assertThat(box.contains(NdArray.wrap(new int[] {0, 1, 5, 6, 6, 2}).reshape(2, 3)))
                .isTrue();
        assertThat(box.contains(NdArray.wrap(new int[] {0, 1, 6, 6, 6, 2}).reshape(2, 3)))
                .isFalse();
        assertThat(box.contains(NdArray.wrap(new int[] {0, 1, 5, 6, 0, 2}).reshape(2, 3)))
                .isFalse();
        assertThat(UNIT.contains(new float[] {-0.0f, 1})).isTrue();
        assertThat(UNIT.contains(new float[] {0})).isFalse();
        assertThat(BoxSpace.of(DType.FLOAT32, -INFINITY, INFINITY, 1).contains(new float[] {Float.NaN}))
                .isFalse();
    }

    @Test
    void samplesStayWithinExtremeBounds() {
        Random random = new Random(1);
        for (DType dtype : DType.values()) {
            if (dtype.isInteger() || dtype.isFloat()) {
                BoxSpace whole = BoxSpace.of(dtype, -INFINITY, INFINITY, 200);
                assertThat(whole.contains(whole.sample(random))).as("%s", dtype).isTrue();
            }
        }
        BoxSpace widest = BoxSpace.of(DType.FLOAT64, -Double.MAX_VALUE, Double.MAX_VALUE, 200);
        assertThat(widest.contains(widest.sample(random))).isTrue();
        assertThat(BoxSpace.of(DType.INT64, Long.MAX_VALUE - 1, Long.MAX_VALUE, 99)
                        .sample(random)
                        .toLongArray())
                .containsOnly(Long.MAX_VALUE - 1, Long.MAX_VALUE);
        assertThat(BoxSpace.of(DType.UINT64, 0, INFINITY).high().get())
                .isEqualTo(new BigInteger("18446744073709551615"));
    }

    /** Their broadcast has 10^10 elements. */
    @Test
    void comparesCrossedBoundsWithoutBroadcastingThem() {
        byte[] low = new byte[100_000];
        NdArray high = NdArray.wrap(new byte[100_000]).reshape(100_000, 1);
        assertThat(BoxSpace.of(NdArray.wrap(low), high, 100_000, 100_000).shape())
                .hasSize(2);
        low[77] = 1;
        assertThatThrownBy(() -> BoxSpace.of(NdArray.wrap(low), high, 100_000, 100_000))
                .hasMessageContaining("low is above high");
    }

    @Test
    void refusesInvalidSpaces() {
        assertInvalid(() -> BoxSpace.of(DType.FLOAT32, Double.NaN, 1), "NaN");
        assertInvalid(() -> BoxSpace.of(DType.BOOL, 0, 1), "integers or floats");
        assertInvalid(() -> BoxSpace.of(NdArray.wrap(new int[2]), NdArray.wrap(new int[3])), "does not broadcast");
        assertInvalid(() -> DynamicBoxSpace.of(DType.INT8, 0, 1, new long[] {2}, new long[] {2}), "above it on one");
        assertInvalid(() -> DynamicBoxSpace.of(DType.INT8, 0, 1, new long[] {2}, new long[] {3, 3}), "every axis");
        assertInvalid(
                () -> DynamicBoxSpace.of(UNIT.sample(new Random(1)), UNIT.high(), new long[] {2}, new long[] {3}),
                "does not broadcast");
        assertInvalid(() -> TextSpace.of(3, 2), "min_length (3)");
        assertInvalid(() -> GraphSpace.of(UNIT, new Count(0, null)), "min_nodes (0)");
        assertInvalid(
                () -> GraphSpace.of(UNIT, new Count(1, 3L)).withEdges(null, new Count(1, 7L)), "allow 6 edges, not 7");
        assertInvalid(() -> BatchedSpace.of(UNIT), "at least one axis");
        assertInvalid(() -> UNIT.withMetadata(Map.of("a", new int[0])), "JSON data only");
        assertInvalid(() -> new SpaceJson(Map.of("type", "BoxSpace")), "dtype");
        assertInvalid(() -> UNIT.stack(List.of(new float[3])), "cannot stack shape [3] as [2]");
    }

    private static void assertInvalid(Supplier<Object> action, String reason) {
        assertThatThrownBy(action::get)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void compositeSpacesCheckTheirParts() {
        TextSpace text = TextSpace.of(1, 2, "a\uD83E\uDD16");
        assertThat(List.of("", "b", "aaa")).noneMatch(text::contains);
        assertThat(text.contains("\uD83E\uDD16\uD83E\uDD16")).isTrue();
        assertThat(List.of(List.of("a"), Tuple.of("b"), Tuple.of("a", "a"))).noneMatch(TupleSpace.of(text)::contains);
        assertThat(List.of(Map.of(), Map.of("k", "b"), new TreeMap<>(Map.of(1, "a"))))
                .noneMatch(DictSpace.of(Map.of("k", text))::contains);
        assertThat(List.of(Tuple.of(0, "a"), Tuple.of(2, "a"), Tuple.of(1.0, "a")))
                .noneMatch(UnionSpace.of(UNIT, text)::contains);
        assertThat(List.of(List.of("a"), List.of("a", "b"))).noneMatch(text.batch(2)::contains);
    }

    @Test
    void graphSpacesCheckCountsAgainstFeatures() {
        GraphSpace nodesOnly = GraphSpace.of(UNIT, new Count(2, 2L));
        GraphSpace linked = nodesOnly.withEdges(null, Count.ANY);
        GraphInstance graph = linked.sample(new Random(1));
        assertThat(linked.contains(graph)).isTrue();
        assertThat(nodesOnly.contains(graph)).isFalse();
        assertThat(linked.contains(nodesOnly.sample(new Random(1)))).isFalse();
        assertThat(nodesOnly.contains(
                        new GraphInstance(graph.nodeCount(), null, NdArray.zeros(DType.FLOAT32, 3, 2), null, null)))
                .isFalse();
    }

    @Test
    void spacesCrossUnchanged() {
        Space image = BoxSpace.of(DType.UINT8, 0, 255, 4, 4, 3).withMetadata(Map.of("fps", 30, "crop", List.of(0.5f)));
        Space empty = BoxSpace.of(NdArray.zeros(DType.FLOAT16, 2, 0, 3), NdArray.zeros(DType.FLOAT16, 2, 0, 3));
        assertThat(Wire.loads(Wire.dumps(List.of(image, empty)))).isEqualTo(List.of(image, empty));
        assertThat(Wire.dumps(new SpaceJson(image.toDocument()))).isEqualTo(Wire.dumps(image));
    }
}
