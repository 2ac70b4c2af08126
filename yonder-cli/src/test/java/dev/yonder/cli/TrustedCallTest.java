package dev.yonder.cli;

import static dev.yonder.cli.Run.yonder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.cli.shell.Interpreter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedCallTest {
    @AutoClose
    private Server server;

    public static class Settings {
        public static int level;

        private Settings() {}
    }

    @BeforeEach
    void serve(@TempDir Path directory) {
        server = Yonder.builder().trustPeers().serve("unix://" + directory.resolve("s"), new Shop());
    }

    @Test
    void callsTheMembersOfAClass() {
        String address = server.address();
        assertThat(yonder("call", address, "java.lang.Math.max", "5", "3").result())
                .isEqualTo("5");
        assertThat(yonder("call", address, "java.lang.Math.max(double,double)", "5", "3")
                        .result())
                .isEqualTo("5.0");
        assertThat(yonder("call", address, "java.lang.Byte.MAX_VALUE").result()).isEqualTo("127");
        assertThat(yonder("call", address, "java.util.TreeSet.new(Collection)", "[2, 1]")
                        .result())
                .isEqualTo("[1,2]");
        assertThat(yonder("call", address, "java.util.EnumSet.allOf", "java.nio.file.AccessMode.class")
                        .result())
                .isEqualTo("[\"READ\",\"WRITE\",\"EXECUTE\"]");
        assertThat(yonder("describe", address, "java.util.Random").result()).contains("Random new(long");
    }

    @Test
    void theShellConstructsAndAssigns() {
        StringWriter out = new StringWriter();
        try (Connection connection = Yonder.connect(server.address())) {
            Interpreter shell = new Interpreter(connection, new PrintWriter(out));
            List.of(
                            "list = java.util.ArrayList.new",
                            "$list.add bolt",
                            "java.util.Collections.frequency $list bolt",
                            Settings.class.getName() + ".level = 7",
                            ":describe " + Settings.class.getName())
                    .forEach(shell::run);
        }
        assertThat(out.toString().lines()).containsExactly("[]", "true", "1", "Settings", "  int level");
        assertThat(Settings.level).isEqualTo(7);
    }

    @Test
    void anotherServerRefuses() {
        try (Server plain = Yonder.serve("tcp://127.0.0.1:0", new Shop())) {
            assertThat(yonder("call", plain.address(), "java.lang.Math.max", "5", "3")
                            .err())
                    .contains("trustPeers()");
        }
    }

    @Test
    void trustNeedsATokenOnLoopback() {
        assertThat(yonder("serve", "java.util.ArrayList", "--trust-peers").err())
                .contains("--trust-peers", "--token-file");
    }
}
