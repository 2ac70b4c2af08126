package dev.yonder.checks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The project's files. */
final class Checkout {
    static final Path ROOT = Path.of(System.getProperty("yonder.checkout", ".."));

    private static final List<String> PROGRAMS = List.of("yonder-cli", "yonder-bench");

    private Checkout() {}

    /** A module that users depend on. */
    record Library(Path directory) {
        String artifact() {
            return directory.getFileName().toString();
        }

        ModuleDescriptor descriptor() {
            try {
                return ModuleDescriptor.read(
                        ByteBuffer.wrap(Files.readAllBytes(directory.resolve("target/classes/module-info.class"))));
            } catch (IOException e) {
                throw new UncheckedIOException(
                        artifact() + " needs a module descriptor, and a place in yonder-checks' pom", e);
            }
        }

        /** The packages that are exported to everyone. */
        List<String> packages() {
            return descriptor().exports().stream()
                    .filter(export -> !export.isQualified())
                    .map(ModuleDescriptor.Exports::source)
                    .sorted()
                    .toList();
        }

        List<Path> sources(String packageName) {
            return list(directory.resolve("src/main/java").resolve(packageName.replace('.', '/')), ".java");
        }

        @Override
        public String toString() {
            return artifact();
        }
    }

    static List<Library> libraries() {
        return list(ROOT, "").stream()
                .filter(directory -> Files.isDirectory(directory.resolve("src/main/java")))
                .map(Library::new)
                .filter(module -> module.artifact().startsWith("yonder-") && !PROGRAMS.contains(module.artifact()))
                .toList();
    }

    static List<Path> list(Path directory, String ending) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
