package dev.yonder.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JarIT {
    private static final String CALC = """
            public class Calc implements AutoCloseable {
                private int count;

                public Calc() { System.out.println("starting"); }

                public int add(int a, int b) { return a + b; }

                public int next() { return ++count; }

                public String slow(java.util.function.Supplier<String> wait) { return wait.get(); }

                public void close() { System.out.println("closed"); }
            }
            """;

    private Jar jar;
    private Process server;

    @BeforeEach
    void copy(@TempDir Path temp) throws IOException {
        jar = Jar.copyTo(temp);
        Files.writeString(temp.resolve("Calc.java"), CALC);
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void runsTheDemo() throws Exception {
        assertThat(jar.run("", "demo").result()).contains("washer delivered");
    }

    @Test
    void servesASourceFileAndCallsIt() throws Exception {
        String address = serve("--per-client");

        assertThat(jar.run("", "call", address, "add", "5", "3").result()).isEqualTo("8");
        assertThat(jar.run("\uFEFF5\r\n", "call", address, "add", "@-", "4").result())
                .isEqualTo("9");
        assertThat(jar.run("", "call", address, "next").result()).isEqualTo("1");

        Run script = jar.run("\uFEFFx = next\r\n# a comment\r\nadd $x $_\r\nadd 1\r\nnext\r\n", "shell", address);
        assertThat(script.out().lines()).containsExactly("1", "2");
        assertThat(script.failure(2)).contains("No add takes 1 argument");
    }

    @Test
    void finishesARunningCallOnSigterm() throws Exception {
        Path socket = jar.directory().resolve("calc.sock");
        String address = serve("--listen", "unix://" + socket, "--grace", "100");
        try (Connection connection = Yonder.connect(address)) {
            RemoteObject calc = connection.root();
            Supplier<String> outlastTheListener = () -> {
                server.toHandle().destroy();
                while (Files.exists(socket)) {
                    LockSupport.parkNanos(1_000_000);
                }
                return "finished";
            };
            assertThat(calc.call("slow", outlastTheListener)).isEqualTo("finished");
        }
        assertThat(server.inputReader().lines()).containsExactly("closed");
        assertThat(server.errorReader().lines()).containsExactly("starting");
        assertThat(server.waitFor()).isEqualTo(143);
    }

    @Test
    void takesATokenFromAFileOrTheEnvironment() throws Exception {
        String token = "a token for this test alone";
        Files.writeString(jar.directory().resolve("token"), "\uFEFF" + token + "\r\n");
        String address = serve("--token-file", "token");

        ProcessBuilder call = jar.command("call", address, "add", "5", "3");
        assertThat(Jar.outcome(call.start()).failure(4)).contains("token");
        call.environment().put("YONDER_TOKEN", token);
        assertThat(Jar.outcome(call.start()).result()).isEqualTo("8");
    }

    private String serve(String... options) throws IOException {
        ProcessBuilder command = jar.command("serve", "Calc.java");
        command.command().addAll(List.of(options));
        server = command.start();
        return server.inputReader().readLine();
    }
}
