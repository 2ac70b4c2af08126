package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.yonder.Yonder;
import dev.yonder.api.Server;
import dev.yonder.cli.format.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NpyTest {
    @AutoClose
    private final Server server = Yonder.serve("tcp://127.0.0.1:0", new Shop());

    @TempDir
    Path temp;

    @Test
    @Tag("python")
    void readsWhatNumPyWritesAndWritesWhatItReads() throws Exception {
        numpy("write");
        Path copies = Files.createDirectory(temp.resolve("copies"));
        assertThat(arraysIn(temp)).hasSize(59).allSatisfy(file -> {
            String expected = Files.readString(Path.of(file.toString().replace(".npy", ".json")));
            assertThat(Run.yonder("call", server.address(), "array", "@" + file)
                            .result()
                            .replace("-0.0", "0.0"))
                    .isEqualTo(expected.replace("-0.0", "0.0"));
            save("array", "@" + file, copies.resolve(file.getFileName())).result();
        });
        numpy("check");

        assertThat(arraysIn(temp.resolve("refused")))
                .hasSize(4)
                .allSatisfy(file -> assertThat(Run.yonder("call", server.address(), "array", "@" + file)
                                .failure(2))
                        .contains("only booleans and numbers"));
    }

    @Test
    void aJavaMatrixIsSavedAndSentAgain() {
        Path file = temp.resolve("matrix.npy");
        assertThat(save("matrix", "[[1,2,3],[4,5,6]]", file).result()).isEmpty();
        assertThat(Run.yonder("call", server.address(), "matrix", "@" + file).result())
                .isEqualTo("[[1.0,2.0,3.0],[4.0,5.0,6.0]]");
    }

    @Test
    void saysWhyAResultCannotBeSaved() {
        Path file = temp.resolve("no.npy");
        assertThat(save("matrix", "[[1],[2,3]]", file).failure(5)).contains("The call ran", "one shape");
        assertThat(save("echo", "text", file).failure(5)).contains("no String");
        assertThat(file).doesNotExist();
        assertThat(save("echo", "text", file.resolve("deeper.npy")).failure(2)).contains("directory that exists");
    }

    @Test
    void refusesAFileOfAnyOtherLength() throws IOException {
        Path file = temp.resolve("whole.npy");
        Npy.save(new int[] {1, 2}, file);
        byte[] whole = Files.readAllBytes(file);
        assertThat(Npy.read(whole).toIntArray()).containsExactly(1, 2);
        for (int length = 0; length < whole.length + 9; length++) {
            byte[] other = Arrays.copyOf(whole, length);
            if (length != whole.length) {
                assertThatIOException().isThrownBy(() -> Npy.read(other));
            }
        }
    }

    private Run save(String method, String argument, Path file) {
        return Run.yonder("call", server.address(), method, argument, "--save", file.toString());
    }

    private static List<Path> arraysIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".npy")).toList();
        }
    }

    private void numpy(String step) throws Exception {
        Process python = new ProcessBuilder(
                        System.getProperty("yonder.python"), "src/test/python/npy_files.py", step, temp.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();
    }
}
