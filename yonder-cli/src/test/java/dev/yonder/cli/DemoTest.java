package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void showsEachFeatureAcrossTwoProcessesAndLeavesNoneBehind() throws Exception {
        Process demo = start("demo");
        String output = new String(demo.getInputStream().readAllBytes(), UTF_8);

        assertThat(demo.waitFor()).as(output).isZero();
        assertThat(output.lines().map(line -> line.substring(0, 10).strip()))
                .containsExactly("call", "live list", "callback", "async", "exception", "array");
        assertThat(output)
                .contains("[bolt, nut] here; the inventory counts 2", "washer delivered", "there is no anvil");
        Matcher server = Pattern.compile("processId\\(\\) is (\\d+)").matcher(output);
        assertThat(server.find()).isTrue();
        long serverId = Long.parseLong(server.group(1));
        assertThat(serverId).isNotEqualTo(demo.pid());
        assertThat(ProcessHandle.of(serverId)).isEmpty();
    }

    @Test
    void aPoolFinishesItsJobDespiteACrashAndAnEndlessLoop() throws Exception {
        Process demo = start("demo", "workers");
        String output = new String(demo.getInputStream().readAllBytes(), UTF_8);

        assertThat(demo.waitFor()).as(output).isZero();
        assertThat(output)
                .contains("exited with code 134", "timeout of 3 s", "40 of 40")
                .containsPattern("There are 283.?146");
    }

    private static Process start(String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Main.class.getName());
        builder.command().addAll(List.of(arguments));
        return builder.redirectErrorStream(true).start();
    }
}
