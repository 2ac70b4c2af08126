package differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random programs over real libraries do the same with some of their objects in a worker as with none. By default this
 * tries a seed for each library. {@code .ci/long differential} sets the properties for a long run.
 */
class DifferentialTest {
    private static final long FIRST = Long.getLong("differential.seed", 0);
    private static final long SEEDS = Long.getLong("differential.seeds", Library.values().length);
    private static final Duration TIME = Duration.ofSeconds(Long.getLong("differential.seconds", 200));

    @ParameterizedTest(name = "with the agent: {0}")
    @ValueSource(booleans = {true, false})
    void proxiesChangeNothing(boolean withAgent, @TempDir Path scratch) throws IOException {
        Exploration exploration = new Exploration(scratch, withAgent);
        long next = exploration.run(FIRST, FIRST + SEEDS, TIME.dividedBy(2));
        Tally tally = exploration.tally;
        System.out.printf("%s the agent, seeds %d to %d: %s%n", withAgent ? "With" : "Without", FIRST, next - 1, tally);
        assertThat(tally.findings).as("differences, which are printed above").isZero();
        assertThat(tally.calls).as("calls compared").isGreaterThan(tally.seeds);
    }
}
