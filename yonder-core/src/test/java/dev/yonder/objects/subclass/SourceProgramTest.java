package dev.yonder.objects.subclass;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** Classes with package-private fields, in a program that is run as {@code java Main.java}. */
class SourceProgramTest {
    private static final String MAIN = """
            import dev.yonder.Yonder;

            public class Main {
                int count;

                class Till {
                    public int ring() { return ++count; }
                }

                public Till till() { return new Till(); }
                public Safe safe() { return new Safe(); }

                public static void main(String[] args) {
                    try (var server = Yonder.serve("memory://main", new Main());
                            var connection = Yonder.connect(server.address())) {
                        Main main = connection.root(Main.class);
                        System.out.println("rang " + main.till().ring() + main.till().ring());
                        System.out.println(Thief.peek(main.safe()));
                    }
                }
            }

            class Safe { int cash = 5; }
            """;
    private static final String THIEF = "class Thief { static int peek(Safe safe) { return safe.cash; } }";

    @TempDir
    Path directory;

    @Test
    void areProxiedUnlessAnotherClassOfTheFileReadsThem() throws IOException {
        assertThat(run(MAIN + THIEF)).contains("rang 12", "Thief.peek", "reads the field Safe.cash");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_22)
    void areRefusedIfTheProgramHasOtherFiles() throws IOException {
        Files.writeString(directory.resolve("Thief.java"), THIEF);
        assertThat(run(MAIN)).contains("its package cannot be listed");
    }

    private String run(String source) throws IOException {
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path")
                                + File.pathSeparator
                                + System.getProperty("jdk.module.path", ""),
                        Files.writeString(directory.resolve("Main.java"), source)
                                .toString())
                .redirectErrorStream(true)
                .start();
        try {
            return new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } finally {
            program.destroyForcibly();
        }
    }
}
