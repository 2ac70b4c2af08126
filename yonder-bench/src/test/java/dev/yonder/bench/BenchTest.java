package dev.yonder.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.bench.report.Report;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class BenchTest {
    private final StringWriter output = new StringWriter();

    @Test
    void runsOneRoundOfEveryLibraryAndDrawsIt(@TempDir Path directory) throws Exception {
        Path json = directory.resolve("run.json");
        Path svg = directory.resolve("run.svg");

        assertThat(bench(
                        "--only=add,records",
                        "--peers=*-tcp",
                        "--placement=free,one-core",
                        "--rounds=1",
                        "--lap=1",
                        "--warm-up=1",
                        "--json=" + json))
                .isZero();
        assertThat(bench("--read=" + json, "--chart=" + svg)).isZero();

        assertThat(Report.read(json).rows()).hasSize(4).allSatisfy(row -> {
            assertThat(row.results())
                    .extracting(Result::peer)
                    .containsExactly("yonder-tcp", "dirmi-tcp", "grpc-tcp", "rmi-tcp");
            assertThat(row.results())
                    .allSatisfy(result -> assertThat(result.figures().calls()).isPositive());
            assertThat(row.verdicts()).extracting(Verdict::ours).containsOnly("yonder-tcp");
        });
        assertThat(output.toString()).contains("Targets: ", "of 6 met");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(svg.toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("add(int, int)", "100 small records");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void runsOneRoundOfOtherSuites() {
        assertThat(bench(
                        "batching",
                        "env",
                        "wide",
                        "--only=one-way,floats,exception",
                        "--peers=yonder-tcp,java-java-tcp,dynamic",
                        "--rounds=1",
                        "--lap=1",
                        "--warm-up=1"))
                .isZero();
        assertThat(output.toString()).contains("one-way calls", "a step with 32 floats", "time per frame");
    }

    @Test
    void refusesAFilterThatMatchesNothing() {
        assertThat(bench("--only=ad")).isEqualTo(2);
        assertThat(output.toString()).contains("no workload is named ad; choose from add, ");
    }

    private int bench(String... arguments) {
        PrintWriter both = new PrintWriter(output, true);
        return Bench.run(both, both, arguments);
    }
}
