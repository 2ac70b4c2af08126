package dev.yonder.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Yonder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.examples.CartPole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    /** Saved by version 0.1. Every later version must read it, so it is never written again. */
    private static final Path SAVED = Path.of("src/test/resources/saved-0.1.frames");

    @TempDir
    Path temp;

    @Test
    void describesAnObject() {
        try (Server server = Yonder.serve("tcp://127.0.0.1:0", new Shop())) {
            assertThat(Run.yonder("describe", server.address()).result().lines())
                    .startsWith("Shop", "  int visitors", "  int add(int a, int b)")
                    .contains("  CompletableFuture<List<String>> later(boolean fails)")
                    .noneMatch(line -> line.contains("hashCode"));
        }
    }

    @Test
    void describesResourcesAndTheirSpaces() {
        try (EnvServer server = Envs.builder()
                .host("one\u001b", new CartPole())
                .host("many", Envs.batch(4, CartPole::new))
                .serve("tcp://127.0.0.1:0")) {
            assertThat(Run.yonder("describe", server.address()).result())
                    .startsWith("many: batch of 4 envs")
                    .containsSubsequence("one\\u001b: env", "observation", "float32", "action");
            assertThat(Run.yonder("call", server.address(), "step").failure(4)).contains("is a UniEnv server");
            assertThatThrownBy(() -> Yonder.connect(server.address()))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContainingAll("Cannot connect", "Envs.connect");
        }
    }

    @Test
    void showsFramesThatWereSavedByTheFirstVersion() {
        assertThat(Run.yonder("frame", SAVED.toString()).result().lines())
                .containsExactly(
                        "{\"step\":7,\"done\":false,\"note\":\"é\\u001B\",\"pair\":[1.5,null],\"raw\":{\"hex\":\"00ff\"}}",
                        "{\"dtype\":\"float32\",\"shape\":[2,2],\"values\":[[0.1,2.0],[3.0,\"NaN\"]]}",
                        "[{\"dtype\":\"uint8\",\"shape\":[10,10]}]");
        assertThat(Run.yonder("frame", "--full", SAVED.toString()).result()).contains("[10,10],\"values\":[[0,");
        assertThat(Run.yonder("frame", "--check", SAVED.toString()).result()).startsWith("3 valid frames");
    }

    @Test
    void namesTheFrameThatIsInvalid() throws IOException {
        byte[] saved = Files.readAllBytes(SAVED);
        assertThat(check(Arrays.copyOf(saved, saved.length - 1))).contains("frame 3 at byte", "the file ends");
        assertThat(check(new byte[0])).contains("is empty");
        assertThat(check(new byte[] {'{', '}', '\r', '\n'})).contains("starts as text");
        saved[16] = '!';
        assertThat(check(saved)).contains("frame 1 at byte 0");
        assertThat(Run.yonder("frame", temp.resolve("none").toString()).failure(2))
                .contains("no such file");
    }

    @Test
    void serveSaysWhatIsWrongWithItsClass() throws IOException {
        assertThat(Run.yonder("serve", "no.Such").failure(2)).contains("There is no class no.Such");
        assertThat(Run.yonder("serve", "java.util.List").failure(2)).contains("concrete class");
        assertThat(Run.yonder("serve", "None.java").failure(2)).contains("no such file");
        assertThat(Run.yonder("serve", "a.B", "-cp", "none.jar").failure(2)).contains("none.jar does not exist");
        assertThat(Run.yonder("serve", Shop.class.getName(), "--as", "List").failure(2))
                .contains("does not implement");
        assertThat(serve("class Bad {\n  int x = y;\n}").failure(2)).contains("Bad.java:2: cannot find symbol");
        assertThat(serve("class Bad { Bad() { throw new Error(\"no\"); } }").failure(1))
                .contains("Constructing Bad threw java.lang.Error: no");
        try (Server taken = Yonder.serve("tcp://127.0.0.1:0", new Shop())) {
            assertThat(Run.yonder("serve", Shop.class.getName(), "--listen", taken.address())
                            .failure(3))
                    .contains("Cannot serve on");
        }
    }

    @Test
    void helpHasExamplesAndExitCodes() {
        assertThat(Run.yonder("--help").result()).contains("Exit codes:", "Examples:");
        for (String command : new String[] {"serve", "call", "describe", "shell", "frame", "completion"}) {
            assertThat(Run.yonder(command, "--help").result()).contains("Example");
        }
        assertThat(Run.yonder().code()).isEqualTo(2);
        assertThat(Run.yonder("descibe").failure(2)).contains("did you mean describe?");
        assertThat(Run.yonder("completion").result()).contains("complete -F", "--per-client", "threaded");
    }

    private String check(byte[] frames) throws IOException {
        return Run.yonder(
                        "frame",
                        "--check",
                        Files.write(temp.resolve("f"), frames).toString())
                .failure(1);
    }

    private Run serve(String source) throws IOException {
        return Run.yonder(
                "serve", Files.writeString(temp.resolve("Bad.java"), source).toString());
    }
}
