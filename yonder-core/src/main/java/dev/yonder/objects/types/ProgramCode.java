package dev.yonder.objects.types;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * The code of the program that uses an endpoint, as opposed to that of its libraries, which test for their own classes
 * all the time. It is what lies in the same jar or directory as one of the program's entry classes, in a package that
 * starts with the same two names. Nothing is read until somebody asks.
 */
public final class ProgramCode {
    private static final String OWN_PACKAGES = "dev/yonder/";

    /** By the URL of a directory of classes. The values hold only names, and so keep no class loaded. */
    private static final Map<String, TypeTests> READ = new ConcurrentHashMap<>();

    private final List<String> entryClasses;
    private final KnownTypes known;
    private final Map<Class<?>, Boolean> hasTestsBelow = new ConcurrentHashMap<>();

    public ProgramCode(List<String> entryClasses, KnownTypes known) {
        this.entryClasses = entryClasses;
        this.known = known;
    }

    /** The names of the class that has called the facade on this thread, and of those whose {@code main} led to it. */
    public static List<String> entryClasses() {
        List<String> names = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String name = frame.getClassName();
            boolean isLibrary = name.startsWith("java.")
                    || name.startsWith("jdk.")
                    || name.startsWith("com.sun.")
                    || name.startsWith("dev.yonder.Yonder")
                    || name.startsWith("dev.yonder.Worker")
                    || name.equals(ProgramCode.class.getName());
            if (!isLibrary && (names.isEmpty() || frame.getMethodName().equals("main"))) {
                names.add(name);
            }
        }
        return names;
    }

    /** Names a method that tests whether an object is a {@code type}, if any does. */
    public @Nullable String siteOfTest(Class<?> type) {
        for (TypeTests part : parts(type)) {
            String site = part.siteOfTest(type);
            if (site != null) {
                return site;
            }
        }
        return null;
    }

    /** Whether the program tests for {@code type}, or casts to it. */
    public boolean asksFor(Class<?> type) {
        for (TypeTests part : parts(type)) {
            if (part.siteOfTest(type) != null || part.castsTo(type)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the program tests for any class or interface below {@code type}. */
    public boolean testsBelow(Class<?> type) {
        return hasTestsBelow.computeIfAbsent(
                type,
                above -> parts(above).stream()
                        .flatMap(TypeTests::tested)
                        .map(known::peek)
                        .anyMatch(tested -> tested != null && tested != above && above.isAssignableFrom(tested)));
    }

    /** A program may have several modules, so the one that has {@code wanted} counts too if its packages match. */
    private List<TypeTests> parts(Class<?> wanted) {
        List<TypeTests> parts = new ArrayList<>();
        for (String name : entryClasses) {
            Class<?> entry = known.peek(name);
            if (entry != null) {
                parts.add(around(entry));
                if (directoryOf(wanted).equals(directoryOf(entry))) {
                    parts.add(around(wanted));
                }
            }
        }
        return parts;
    }

    private static TypeTests around(Class<?> member) {
        String file = member.getName().replace('.', '/') + ".class";
        URL url = member.getResource("/" + file);
        if (url == null) {
            return new TypeTests();
        }
        String directory = directoryOf(member);
        int levels = file.substring(directory.length()).split("/", -1).length;
        String key = url.toString().replaceFirst("(/[^/]*){" + levels + "}$", "");
        return READ.computeIfAbsent(key, first -> read(member, url, directory, levels));
    }

    /** Such as {@code com/example/}. Yonder's own commands and examples share a jar with the library. */
    private static String directoryOf(Class<?> type) {
        String name = type.getName().replace('.', '/');
        int end = 0;
        for (int level = name.startsWith(OWN_PACKAGES) ? 3 : 2; level > 0; level--) {
            end = Math.max(end, name.indexOf('/', end) + 1);
        }
        return name.substring(0, end);
    }

    private static TypeTests read(Class<?> member, URL url, String directory, int levels) {
        Set<String> names = new TreeSet<>();
        for (Class<?> nested : member.getNestHost().getNestMembers()) {
            names.add(nested.getName().replace('.', '/'));
        }
        for (String path : list(url, directory, levels)) {
            // The unnamed package has no subpackages.
            if (path.startsWith(directory) && path.endsWith(".class") && !(directory.isEmpty() && path.contains("/"))) {
                names.add(path.substring(0, path.length() - ".class".length()));
            }
        }
        TypeTests tests = new TypeTests();
        for (String name : names) {
            ClassReader file = Bytecode.read(member, name);
            if (file != null) {
                tests.addAllIn(file);
            }
        }
        return tests;
    }

    /** Lists the files around the one at {@code url}. A program that runs from its source has none. */
    private static List<String> list(URL url, String directory, int levels) {
        try {
            if (url.openConnection() instanceof JarURLConnection connection) {
                connection.setUseCaches(false);
                try (JarFile jar = connection.getJarFile()) {
                    return jar.stream().map(JarEntry::getName).toList();
                }
            }
            Path top = Path.of(url.toURI()).resolve("../".repeat(levels)).normalize();
            try (Stream<Path> files = Files.walk(top, directory.isEmpty() ? 1 : Integer.MAX_VALUE)) {
                return files.map(file ->
                                directory + top.relativize(file).toString().replace('\\', '/'))
                        .toList();
            }
        } catch (IOException | URISyntaxException | FileSystemNotFoundException | IllegalArgumentException unlisted) {
            return List.of();
        }
    }
}
