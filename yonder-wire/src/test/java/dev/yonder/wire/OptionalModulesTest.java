package dev.yonder.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JsonToken;

/** Runs a program on the module path, with and without the modules that only JPEG and LZ4 need. */
class OptionalModulesTest {
    private static final String PROGRAM = """
            package app;

            import dev.yonder.wire.*;
            import dev.yonder.wire.value.*;

            public class Main {
                public static void main(String[] args) {
                    NdArray image = NdArray.zeros(DType.UINT8, 8, 8, 3);
                    for (Object value : new Object[] {image, CodecArray.jpeg(image, 90, "HWC", "rgb"), CodecArray.lz4(image)}) {
                        try {
                            System.out.println(Wire.loads(Wire.dumps(value)).equals(image));
                        } catch (WireException e) {
                            System.out.println(e.getMessage());
                        }
                    }
                }
            }
            """;

    @TempDir
    static Path folder;

    private static String modulePath;

    @BeforeAll
    static void compile() throws Exception {
        Path classes = folder.resolve("classes");
        modulePath = String.join(File.pathSeparator, home(Wire.class), home(JsonToken.class), home(Nullable.class));
        Path module = Files.writeString(folder.resolve("module-info.java"), "module app { requires dev.yonder.wire; }");
        Path main = Files.writeString(folder.resolve("Main.java"), PROGRAM);
        run("javac", "-d", classes.toString(), module.toString(), main.toString());
        modulePath += File.pathSeparator + classes;
    }

    @Test
    void onlyJpegNeedsJavaDesktop() throws Exception {
        assertThat(run("java", "--limit-modules", "app", "-m", "app/app.Main"))
                .satisfiesExactly(
                        raw -> assertThat(raw).isEqualTo("true"),
                        jpeg -> assertThat(jpeg).contains("java.desktop", "--add-modules"),
                        lz4 -> assertThat(lz4).contains("at.yawk.lz4:lz4-java"));
    }

    @Test
    void jpegNeedsNoOptionOnAWholeJdk() throws Exception {
        assertThat(run("java", "-m", "app/app.Main")).startsWith("true", "true");
    }

    private static String home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }

    private static List<String> run(String tool, String... arguments) throws Exception {
        String program = Path.of(System.getProperty("java.home"), "bin", tool).toString();
        List<String> command = new ArrayList<>(List.of(program, "-p", modulePath));
        command.addAll(List.of(arguments));
        Path errors = folder.resolve("errors");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return output.lines().toList();
    }
}
