package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker starts however its parent was packaged. */
class PackagingTest {
    private static final String PROGRAM = """
            import dev.yonder.Yonder;
            import dev.yonder.api.Worker;

            public class Main {
                public static void main(String[] args) throws Exception {
                    try (Worker<Counter> worker = Yonder.spawn(Counter.class, 40)) {
                        Counter counter = worker.proxy();
                        counter.next();
                        System.out.println(worker.call(() -> new Pair(counter.next(), Helper.pid())).equals(
                                new Pair(42, worker.pid())));
                    }
                    try (Worker<?> worker = Yonder.worker().start()) {
                        System.out.println(worker.call(Helper::pid) == worker.pid());
                        Counter local = new Counter(6);
                        System.out.println(worker.call(() -> local.next()));
                        worker.call(() -> {
                            System.out.println("\\u00e9 " + "\\u00e9".getBytes().length);
                            return null;
                        });
                    }
                }
            }

            record Pair(int count, long pid) {}

            class Helper {
                static long pid() {
                    return ProcessHandle.current().pid();
                }
            }

            class Counter {
                private int count;

                Counter(int start) {
                    count = start;
                }

                public int next() {
                    return ++count;
                }
            }
            """;

    private static final String LAUNCHER = "org.springframework.boot.loader.launch.JarLauncher";
    private static final String YONDER = ClassPaths.withYonder(List.of());

    @TempDir
    Path temp;

    @Test
    void fromOneSourceFile() throws Exception {
        assertRuns("-cp", YONDER, source());
    }

    @Test
    void fromASpringBootFatJar() throws Exception {
        Path classes = temp.resolve("classes");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", YONDER, "-d", classes.toString(), source()))
                .isZero();
        Path launchers = Path.of(Class.forName(LAUNCHER)
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path fat = temp.resolve("app.jar");
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(fat));
                FileSystem loader = FileSystems.newFileSystem(launchers)) {
            String manifest = "Main-Class: " + LAUNCHER + "\nStart-Class: Main\n";
            store(jar, "META-INF/MANIFEST.MF", manifest.getBytes(ISO_8859_1));
            storeTree(jar, "META-INF/services/", loader.getPath("/META-INF/services"));
            storeTree(jar, "org/", loader.getPath("/org"));
            store(jar, "BOOT-INF/classes/", new byte[0]);
            storeTree(jar, "BOOT-INF/classes/", classes);
            int count = 0;
            for (String library : YONDER.split(":", -1)) {
                store(jar, "BOOT-INF/lib/" + count++ + ".jar", asJar(Path.of(library)));
            }
        }
        assertRuns("-jar", fat.toString());
    }

    @Test
    void withAClassPathTooLongForACommandLine() throws Exception {
        Path library = Files.createDirectory(temp.resolve("a \"lib\" \\ #'"));
        Files.write(library.resolve("tests.jar"), asJar(Path.of("target/test-classes")));
        List<Path> entries = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            entries.add(temp.resolve("absent".repeat(30) + i));
        }
        entries.add(library.resolve("*"));
        try (Worker<Lab> worker =
                Yonder.worker().classPath(entries.toArray(Path[]::new)).spawn(Lab.class, 7)) {
            assertThat(worker.proxy().madeBy()).isEqualTo("int 7");
        }
    }

    private String source() throws IOException {
        return Files.writeString(temp.resolve("Main.java"), PROGRAM).toString();
    }

    /** The parent's encoding is not the default, so the output also shows that the worker has it. */
    private void assertRuns(String... arguments) throws Exception {
        Path files = Files.createDirectory(temp.resolve("t"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + files,
                "-Dfile.encoding=ISO-8859-1",
                "-Dstdout.encoding=ISO-8859-1"));
        command.addAll(List.of(arguments));
        Process parent = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(parent.inputReader(ISO_8859_1).lines()).containsExactly("true", "true", "7", "\u00e9 1");
        assertThat(parent.waitFor()).isZero();
        assertThat(files).isEmptyDirectory();
    }

    private static byte[] asJar(Path entry) throws IOException {
        if (Files.isRegularFile(entry)) {
            return Files.readAllBytes(entry);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            storeTree(jar, "", entry);
        }
        return bytes.toByteArray();
    }

    private static void storeTree(ZipOutputStream jar, String prefix, Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                store(jar, prefix + root.relativize(file), Files.readAllBytes(file));
            }
        }
    }

    /** Spring Boot needs the jars inside a jar to be uncompressed. */
    private static void store(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(checksum.getValue());
        jar.putNextEntry(entry);
        jar.write(bytes);
    }
}
