package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void showsEachFeatureAcrossTwoProcessesAndLeavesNoneBehind() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process demo = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Main.class.getName(), "demo")
                .redirectErrorStream(true)
                .start();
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
}
