package dev.yonder.bench.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A JDK for the measured processes. */
public record Jdk(Path home, String version) {
    /** Reads the version of the JDK at {@code home}. */
    public static Jdk at(Path home) {
        try (Stream<String> lines = Files.lines(home.resolve("release"))) {
            String line = lines.filter(text -> text.startsWith("JAVA_VERSION="))
                    .findFirst()
                    .orElseThrow();
            return new Jdk(home, line.substring(line.indexOf('"') + 1, line.lastIndexOf('"')));
        } catch (IOException e) {
            throw new IllegalArgumentException(home + " is not the home of a JDK: it has no file named release", e);
        }
    }

    /** Finds JDK 25 where the build does: at {@code JAVA25_HOME}, or in {@code /usr/lib/jvm}. */
    public static Optional<Jdk> find25() {
        Stream<Path> installed = Stream.ofNullable(new File("/usr/lib/jvm").listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .sorted();
        return Stream.concat(Stream.ofNullable(System.getenv("JAVA25_HOME")).map(Path::of), installed)
                .filter(home -> Files.exists(home.resolve("release")))
                .map(Jdk::at)
                .filter(jdk -> jdk.version.startsWith("25"))
                .findFirst();
    }

    /** Returns the major version. */
    public int feature() {
        return Integer.parseInt(version.split("\\D", 2)[0]);
    }
}
