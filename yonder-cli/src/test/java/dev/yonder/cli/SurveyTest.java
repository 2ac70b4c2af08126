package dev.yonder.cli;

import static dev.yonder.cli.Run.yonder;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code describe} on a class, and {@code census}. */
class SurveyTest {
    @TempDir
    Path folder;

    private Path source() throws IOException {
        return Files.writeString(Files.createDirectories(folder.resolve("shop")).resolve("Till.java"), """
                package shop;

                public class Till {
                    static { if (true) throw new AssertionError("it must not be initialized"); }
                    public record Line(String name) {}
                    public static final class Receipt { int lines; }
                    public Receipt pay(Line line) { return null; }
                    public java.net.Socket printer() { return null; }
                }""");
    }

    private String classes() throws IOException {
        String classes = folder.resolve("classes").toString();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes, source().toString()))
                .isZero();
        return classes;
    }

    @Test
    void describeSaysHowEachTypeCrosses() throws IOException {
        String report = yonder("describe", "shop.Till", "-cp", classes()).result();
        assertThat(report)
                .containsSubsequence(
                        "Copied",
                        "shop.Till$Line: a record",
                        "Proxied (1)",
                        "shop.Till",
                        "Proxied only with the agent (1)",
                        "shop.Till$Receipt, in Till.pay",
                        "-javaagent:",
                        "Refused (1)",
                        "java.net.Socket, in Till.printer");
        assertThat(yonder("describe", source().toString()).result()).isEqualTo(report);
        assertThat(yonder("describe", source().toString(), "--by-value", "shop").result())
                .contains("shop.Till$Receipt: by value");
        assertThat(yonder("describe", "shop.Absent").failure(2)).contains("There is no class shop.Absent");
    }

    @Test
    void censusCountsTheConcreteClasses() throws IOException {
        assertThat(yonder("census", classes(), "--list").result())
                .containsPattern("classes +5 +4 \\(80.0%\\) +3 \\(60.0%\\)")
                .contains("java.net.Socket");
        assertThat(yonder("census", folder.resolve("shop").toString()).failure(2))
                .contains("no classes");
    }
}
