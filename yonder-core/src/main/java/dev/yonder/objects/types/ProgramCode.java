package dev.yonder.objects.types;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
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
 * all the time. It is what lies in the same jar or directory as one of the program's entry classes. Of a jar that
 * bundles libraries, only the packages that start with the same two names count. Nothing is read until somebody asks.
 */
public final class ProgramCode {
    private static final String OWN_PACKAGES = "dev/yonder/";

    /** More files than this make a jar a bundle, even if its libraries have left no trace of their builds. */
    private static final int MOST_OWN_FILES = 4000;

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
        for (TypeTests part : partsThatCanName(type)) {
            String site = part.siteOfTest(type);
            if (site != null) {
                return site;
            }
        }
        return null;
    }

    /** Whether the program tests for {@code type}, or casts to it. */
    public boolean asksFor(Class<?> type) {
        for (TypeTests part : partsThatCanName(type)) {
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

    /** Only its own top-level class can name a private one, which spares reading the whole program. */
    private List<TypeTests> partsThatCanName(Class<?> type) {
        if (Modifier.isPrivate(type.getModifiers())) {
            for (String name : entryClasses) {
                if (directoryOf(name).equals(directoryOf(type.getName()))) {
                    return List.of(read(type, List.of()));
                }
            }
        }
        return parts(type);
    }

    /** A program may have several modules, so the one that has {@code wanted} counts too if its packages match. */
    private List<TypeTests> parts(Class<?> wanted) {
        List<TypeTests> parts = new ArrayList<>();
        for (String name : entryClasses) {
            Class<?> entry = known.peek(name);
            if (entry != null) {
                parts.add(around(entry));
                if (directoryOf(wanted.getName()).equals(directoryOf(name))) {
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
        int levels = file.split("/", -1).length;
        String root = url.toString().replaceFirst("(/[^/]*){" + levels + "}$", "/");
        String key = url.getProtocol().equals("file") ? root : root + directoryOf(member.getName());
        return READ.computeIfAbsent(key, first -> read(member, list(url, levels, directoryOf(member.getName()))));
    }

    /** Such as {@code com/example/}. Yonder's own commands and examples share a jar with the library. */
    private static String directoryOf(String className) {
        String name = className.replace('.', '/');
        int end = 0;
        for (int level = name.startsWith(OWN_PACKAGES) ? 3 : 2; level > 0; level--) {
            end = Math.max(end, name.indexOf('/', end) + 1);
        }
        return name.substring(0, end);
    }

    private static TypeTests read(Class<?> member, List<String> files) {
        Set<String> names = new TreeSet<>();
        for (Class<?> nested : member.getNestHost().getNestMembers()) {
            names.add(nested.getName().replace('.', '/'));
        }
        for (String file : files) {
            if (file.endsWith(".class")) {
                names.add(file.substring(0, file.length() - ".class".length()));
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

    /** Lists the files beside the one at {@code url}, which is that many levels down. A source program has none. */
    private static List<String> list(URL url, int levels, String ownDirectory) {
        try {
            if (url.openConnection() instanceof JarURLConnection connection) {
                connection.setUseCaches(false);
                try (JarFile jar = connection.getJarFile()) {
                    return withoutLibraries(jar.stream().map(JarEntry::getName).toList(), ownDirectory);
                }
            }
            Path root = Path.of(url.toURI()).resolve("../".repeat(levels)).normalize();
            // A class in the unnamed package may lie in a home directory.
            try (Stream<Path> files = Files.walk(root, levels == 1 ? 1 : Integer.MAX_VALUE)) {
                return files.map(file -> root.relativize(file).toString().replace('\\', '/'))
                        .toList();
            }
        } catch (IOException
                | UncheckedIOException
                | URISyntaxException
                | FileSystemNotFoundException
                | IllegalArgumentException unlisted) {
            return List.of();
        }
    }

    private static List<String> withoutLibraries(List<String> files, String ownDirectory) {
        boolean isBundle = files.size() > MOST_OWN_FILES
                || files.stream()
                                .filter(file -> file.endsWith("/pom.properties"))
                                .count()
                        > 1;
        return files.stream()
                .filter(file ->
                        !isBundle || (ownDirectory.isEmpty() ? !file.contains("/") : file.startsWith(ownDirectory)))
                .toList();
    }
}
