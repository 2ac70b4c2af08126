package dev.yonder.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.bench.report.Figures;
import dev.yonder.bench.report.Limit;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Sample;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GrowthTest {
    @Test
    void marksWhatIsWorseThanLinear() {
        Growth growth = new Growth(Feature.named("map"), List.of(Way.INTERFACE, Way.WIRE));
        growth.add(10, List.of(result("interface", 100, 50), result("wire", 100, 50)));
        growth.add(100, List.of(result("interface", 1000, 500), result("wire", 10_000, 500)));

        assertThat(growth.limits()).extracting(Limit::value).containsExactly(10.0, 1.0);
        assertThat(growth.limits()).extracting(Limit::met).containsExactly(false, true);
        assertThat(growth.limits().get(0).what()).endsWith("wire at 100");
        assertThat(growth.toString()).contains("! 100 ns");
    }

    private static Result result(String way, long nanos, long bytes) {
        return Result.of(way, Figures.of(List.of(new Sample(Map.of(nanos, 1L), nanos, nanos, bytes))));
    }
}
