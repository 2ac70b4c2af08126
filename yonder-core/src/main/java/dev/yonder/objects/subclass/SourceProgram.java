package dev.yonder.objects.subclass;

import java.io.IOException;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A program started as {@code java Main.java}. Its classes cannot be listed, but its text names them all. */
final class SourceProgram {
    /** From this release on, the launcher compiles other files when they are first used. */
    private static final int MANY_FILES = 22;

    private SourceProgram() {}

    static boolean holds(URL classFile) {
        return classFile.getProtocol().startsWith("sourcelauncher");
    }

    /** Returns words among which is each top-level class's name, or none if other files might add to the package. */
    static Set<String> possibleClassNames(boolean isUnnamedPackage) throws IOException {
        String launched = System.getProperty("jdk.launcher.sourcefile");
        if (launched == null) {
            return Set.of();
        }
        Path file = Path.of(launched);
        Set<String> words = new TreeSet<>();
        Pattern.compile("\\p{javaJavaIdentifierPart}+")
                .matcher(new String(Files.readAllBytes(file), Charset.defaultCharset()))
                .results()
                .forEach(word -> words.add(word.group()));
        // A file without a class declaration gives its class its own name.
        String ownName = file.getFileName().toString().replace(".java", "");
        words.add(ownName);
        // Only the unnamed package's own code can name its classes, so there no file is reached through another.
        boolean isAlone = Runtime.version().feature() < MANY_FILES
                || (isUnnamedPackage
                        && words.stream()
                                .noneMatch(word ->
                                        !word.equals(ownName) && Files.exists(file.resolveSibling(word + ".java"))));
        return isAlone ? words : Set.of();
    }
}
