package dev.yonder.cli.load;

import dev.yonder.cli.error.Problem;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The jars and directories of a {@code --class-path}, and the loader of their classes. */
public record Libraries(List<Path> entries, ClassLoader loader) {
    public static Libraries of(List<String> classPath) throws IOException {
        List<Path> entries = classPath.isEmpty() ? List.of() : entries(classPath);
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return new Libraries(entries, new URLClassLoader(urls.toArray(URL[]::new), Libraries.class.getClassLoader()));
    }

    /** As for {@code java}, an entry {@code lib/*} stands for the jars in {@code lib}. */
    private static List<Path> entries(List<String> classPath) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String entry : String.join(File.pathSeparator, classPath).split(File.pathSeparator, -1)) {
            boolean isWildcard = entry.endsWith("*");
            Path path = Path.of(isWildcard ? entry.substring(0, entry.length() - 1) : entry)
                    .toAbsolutePath();
            if (!Files.exists(path)) {
                throw Problem.usage("The class path entry " + entry + " does not exist");
            } else if (isWildcard) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.{jar,JAR}")) {
                    List<Path> found = new ArrayList<>();
                    jars.forEach(found::add);
                    entries.addAll(found.stream().sorted().toList());
                }
            } else {
                entries.add(path);
            }
        }
        return entries;
    }
}
