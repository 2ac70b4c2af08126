package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The command in a process of its own, driven by the stock UniEnv client. */
@Tag("python")
class CartPoleTest {
    private static Process server;
    private static String address;

    @BeforeAll
    static void start() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        server = new ProcessBuilder(java, "-cp", classes, Main.class.getName(), "demo", "cartpole", "tcp://127.0.0.1:0")
                .redirectErrorStream(true)
                .start();
        address = server.inputReader().readLine();
        assertThat(address).matches("tcp://127\\.0\\.0\\.1:[1-9]\\d*");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.destroy();
        server.waitFor();
    }

    @Test
    void followsGymnasiumStepForStep() throws Exception {
        assertThat(python("src/test/python/against_gymnasium.py")).contains("steps agree");
    }

    @Test
    void theTrainingScriptReachesAMeanReturnOf475() throws Exception {
        Matcher mean = Pattern.compile("mean return ([\\d.]+) over 100 new episodes")
                .matcher(python("../examples/src/main/python/train_cartpole.py"));

        assertThat(mean.find()).isTrue();
        assertThat(Double.parseDouble(mean.group(1))).isGreaterThanOrEqualTo(475);
    }

    private static String python(String script) throws Exception {
        Process python = new ProcessBuilder(System.getProperty("yonder.python"), script, address)
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();
        return output;
    }
}
