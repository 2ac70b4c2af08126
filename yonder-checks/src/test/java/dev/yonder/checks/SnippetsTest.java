package dev.yonder.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles the manual's Java, and runs its whole programs. CONTRIBUTING.md has the conventions. */
class SnippetsTest {
    private static final Pattern PRINTS = Pattern.compile("// prints: (.*)");
    private static final Pattern ELSEWHERE = Pattern.compile("(tcp|tls|ws)://(?!127\\.0\\.0\\.1:)");

    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path directory;

    @AfterEach
    void endServers() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @ParameterizedTest
    @MethodSource("dev.yonder.checks.Page#all")
    void works(Page page) throws Exception {
        int port = freePort();
        Snippets snippets = new Snippets(page, code -> code.replace(":7000", ":" + port));
        List<String> errors = snippets.compileInto(directory);
        assertThat(errors)
                .withFailMessage(
                        "%s%nMend the snippet, or declare what it takes for granted in %s.",
                        String.join("\n", errors), Checkout.ROOT.relativize(page.given()))
                .isEmpty();

        for (Map.Entry<String, String> program : snippets.programs.entrySet()) {
            assertThat(program.getValue())
                    .as("a whole program is run, so its addresses must be 127.0.0.1")
                    .doesNotContainPattern(ELSEWHERE);
            StringBuilder output = new StringBuilder();
            for (List<String> arguments : commands(page, program.getKey())) {
                output.append(run(program.getKey(), arguments, port));
            }
            PRINTS.matcher(program.getValue())
                    .results()
                    .forEach(line -> assertThat(output.toString().lines()).contains(line.group(1)));
        }
    }

    @Test
    void aFaultIsReportedAtItsLineOfThePage() throws IOException {
        Path file = Files.writeString(directory.resolve("faulty.md"), """
                # Title
                ```java
                record Point(int x) {}
                Yonder.serve("memory://points", new Point(1));
                Yonder.noSuchMethod();
                ```
                """);

        assertThat(new Snippets(new Page(file), code -> code).compileInto(directory))
                .singleElement()
                .asString()
                .startsWith("faulty.md:5: cannot find symbol");
    }

    /** The arguments of each {@code java ... Name.java ...} line on the page; if there is none, one run with none. */
    private static List<List<String>> commands(Page page, String program) {
        Pattern command = Pattern.compile("(?m)^java .*\\b" + program + "\\.java([^#&\\n]*)");
        List<List<String>> commands = page.blocks("sh").stream()
                .flatMap(block -> command.matcher(block.code()).results())
                .map(line -> line.group(1).isBlank()
                        ? List.<String>of()
                        : List.of(line.group(1).strip().split(" +")))
                .toList();
        return commands.isEmpty() ? List.of(List.of()) : commands;
    }

    /** Returns its output once it has ended well, or has begun to serve; then it stays for the later programs. */
    private String run(String program, List<String> arguments, int port) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                directory + File.pathSeparator + System.getProperty("java.class.path"),
                program));
        command.addAll(arguments);
        Path output = Files.createTempFile(directory, program, ".out");
        boolean mayServe = !isListening(port);
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        started.add(process);
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
            if (mayServe && isListening(port)) {
                return Files.readString(output);
            }
        }
        assertThat(process.exitValue()).as(Files.readString(output)).isZero();
        return Files.readString(output);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static boolean isListening(int port) {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
