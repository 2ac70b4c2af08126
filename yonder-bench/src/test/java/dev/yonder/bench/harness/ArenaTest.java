package dev.yonder.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.bench.child.Driver;
import dev.yonder.bench.child.Load;
import dev.yonder.bench.report.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ArenaTest {
    private static final Jdk JDK = Jdk.at(Path.of(System.getProperty("java.home")));
    private static final Effort TINY = new Effort(Duration.ofMillis(1), 2, Duration.ofMillis(1));

    /** A client whose results are right or wrong, as its argument says. */
    static final class Scripted {
        public static void main(String[] arguments) {
            Driver.drive(workload -> Load.of((n, thorough) -> Load.check(arguments[0].equals("right"), "the sum")));
        }
    }

    @Test
    void aWrongResultCostsOnlyItsOwnFigures() throws IOException {
        Path directory;
        try (Lab lab = lab()) {
            directory = Path.of(URI.create(lab.address("unix")).getPath()).getParent();
            List<Contender> contenders = Stream.of("wrong", "right")
                    .map(name -> new Contender(name, () -> List.of(lab.java(name, JDK, Scripted.class, name))))
                    .toList();
            Arena arena = new Arena(lab, new Progress(new PrintWriter(new StringWriter()), false), TINY);

            List<Result> results = arena.race("any", contenders);

            assertThat(results.get(0).figures()).isNull();
            assertThat(results.get(0).failure()).contains("wrong result: the sum");
            assertThat(results.get(1).figures().roundMediansNanos()).hasSize(2);
        }
        assertThat(directory).doesNotExist();
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aSilentChildIsGivenUpAndEnded() throws IOException {
        Process process = new ProcessBuilder("sleep", "100").start();
        try (Child child = new Child("sleeper", process, Duration.ofMillis(1))) {
            assertThatThrownBy(child::reply)
                    .isInstanceOf(ChildFailure.class)
                    .hasMessageContaining("sleeper gave no answer");
        }
        assertThat(process.isAlive()).isFalse();
    }

    @Test
    void aThreadThatEndsTakesNothingFromTheOthers() {
        assertThat(Counts.parse("1:15 3:4").since(Counts.parse("1:10 2:900"))).isEqualTo(9);
    }

    private static Lab lab() throws IOException {
        return new Lab(new Settings(true, TINY, List.of(), List.of(), List.of(), JDK, List.of(), Path.of("python")));
    }
}
