package dev.yonder.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Test
    void poolsTheCallsOfAllLaps() {
        Figures figures = Figures.of(List.of(
                new Sample(Map.of(10L, 40L, 20L, 10L), 1_000, 3_000, 500),
                new Sample(Map.of(30L, 48L, 500L, 1L, 900L, 1L), 3_000, 5_000, 300)));

        assertThat(figures).isEqualTo(new Figures(100, 20, 500, 34.4, 25e6, 80, 8, List.of(10L, 30L)));
    }

    @Test
    void oneCallIsEveryPercentile() {
        assertThat(figures(7, 7))
                .extracting(Figures::medianNanos, Figures::p99Nanos, Figures::meanNanos)
                .containsOnly(7.0);
    }

    @Test
    void judgesAgainstTheBestRivalAndNamesTheAbsent() {
        List<Result> results = List.of(
                Result.of("ours", figures(10, 10)),
                Result.of("slow", figures(90, 90)),
                Result.of("fast", figures(20, 20)),
                Result.of("elsewhere", figures(1, 1)),
                Result.failed("hung", "no answer"));
        List<String> rivals = List.of("slow", "fast", "hung");

        assertThat(new Target("tcp", "ours", rivals, Metric.MEDIAN, 2).judge(results))
                .contains(new Verdict("tcp", Metric.MEDIAN, "ours", 10, "fast", 20, 2, 2, true, List.of("hung")));
        assertThat(new Target("tcp", "ours", rivals, Metric.MEDIAN, 2.01)
                        .judge(results)
                        .map(Verdict::met))
                .contains(false);
        assertThat(new Target("tcp", "hung", rivals, Metric.MEDIAN, 2).judge(results))
                .isEmpty();
        assertThat(new Target("tcp", "ours", List.of("hung"), Metric.MEDIAN, 2).judge(results))
                .isEmpty();
    }

    @Test
    void aRateIsJudgedByElapsedTimeAndNotByLatency() {
        List<Result> results = List.of(Result.of("ours", figures(900, 10)), Result.of("theirs", figures(1, 40)));

        assertThat(new Target("tcp", "ours", List.of("theirs"), Metric.RATE, 3)
                        .judge(results)
                        .map(Verdict::ratio))
                .contains(4.0);
    }

    @Test
    void printsThreeDigitsAndAUnit() {
        assertThat(List.of(
                        Units.time(12),
                        Units.time(999.7),
                        Units.time(12_345),
                        Units.bytes(16 << 20),
                        Units.count(136_400)))
                .containsExactly("12 ns", "1 us", "12.3 us", "16 MiB", "136k");
    }

    private static Figures figures(long latency, long elapsed) {
        return Figures.of(List.of(new Sample(Map.of(latency, 1L), elapsed, 0, 0)));
    }
}
