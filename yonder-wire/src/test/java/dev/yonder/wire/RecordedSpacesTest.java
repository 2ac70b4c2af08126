package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.Tuple;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares spaces with what UniEnv 0.0.1b16 made of them, as src/test/python/record_spaces.py recorded it. */
class RecordedSpacesTest {
    static Stream<Named<Map<?, ?>>> recordings() throws IOException {
        return VectorsTest.load("spaces", "name")
                .map(line -> Named.of(
                        line.getName(), (Map<?, ?>) Wire.loads(VectorsTest.base64(line.getPayload(), "frame"))));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void batchesAsUniEnvDoes(Map<?, ?> recorded) {
        Space space = (Space) recorded.get("space");
        List<?> samples = (List<?>) recorded.get("samples");
        Object stacked = space.stack(samples);

        assertThat(space.batch(samples.size())).isEqualTo(recorded.get("batch"));
        assertThat(stacked).isEqualTo(recorded.get("stacked"));
        assertThat(space.batch(samples.size()).contains(stacked)).isTrue();
        assertThat(IntStream.range(0, samples.size())
                        .mapToObj(row -> space.row(stacked, row))
                        .toList())
                .isEqualTo(recorded.get("rows"));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void containsWhatUniEnvDoes(Map<?, ?> recorded) {
        Space space = (Space) recorded.get("space");
        assertThat((List<?>) recorded.get("samples")).allMatch(space::contains);
        for (Object probe : (List<?>) recorded.get("probes")) {
            Tuple pair = (Tuple) probe;
            assertThat(space.contains(pair.get(0))).as("%s", pair.get(0)).isEqualTo(pair.get(1));
        }
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void samplesAreSeededAndContained(Map<?, ?> recorded) {
        for (Space space : List.of((Space) recorded.get("space"), (Space) recorded.get("batch"))) {
            Set<Object> seen = new HashSet<>();
            for (int seed = 0; seed < 30; seed++) {
                Object sample = space.sample(new Random(seed * 7919L));
                assertThat(space.contains(sample)).as("%s", sample).isTrue();
                assertThat(space.sample(new Random(seed * 7919L))).isEqualTo(sample);
                seen.add(sample);
            }
            assertThat(seen).hasSizeGreaterThan(1);
            assertThat(space.contains(null)).isFalse();
        }
    }

    @Test
    void dictKeysSortByCodePoint() throws IOException {
        Map<?, ?> recorded = recordings()
                .filter(r -> r.getName().equals("dict"))
                .findFirst()
                .orElseThrow()
                .getPayload();
        Map<?, ?> sample = (Map<?, ?>) ((List<?>) recorded.get("samples")).get(0);
        assertThat(List.copyOf(((DictSpace) recorded.get("space")).spaces().keySet()))
                .isEqualTo(List.copyOf(sample.keySet()));
    }
}
