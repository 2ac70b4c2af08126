package dev.yonder.env;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UniEnv's own client against our server. The cases are in stock_client.py. */
@Tag("python")
class StockClientTest {
    @ParameterizedTest
    @ValueSource(strings = {"tcp", "unix", "ws"})
    void passesEveryCase(String scheme, @TempDir Path directory) throws Exception {
        try (EnvServer server = Envs.builder()
                .host("rover", new Rover())
                .host("changing", new Rover())
                .host("rovers", Envs.batch(3, Rover::new))
                .host("body", Samples.Body.withTwoJoints(new Samples.Table()))
                .host("pilot", new Samples.Pilot())
                .host("same", new Samples.Same())
                .serve(Samples.address(scheme, directory))) {
            Process python = new ProcessBuilder(
                            System.getProperty("yonder.python"), "src/test/python/stock_client.py", server.address())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(python.getInputStream().readAllBytes(), UTF_8);

            assertThat(python.waitFor()).as(output).isZero();
            assertThat(output).contains("Ran 9 tests");
        }
    }
}
