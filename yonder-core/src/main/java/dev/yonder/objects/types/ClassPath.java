package dev.yonder.objects.types;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the packages and top-level classes in some jars, directories and modules. It loads no class. Immutable. */
public final class ClassPath {
    private static final String IDENTIFIER = "[\\p{javaJavaIdentifierPart}&&[^$]]+";
    private static final Pattern PACKAGE_NAME = Pattern.compile(IDENTIFIER);
    private static final Pattern CLASS_FILE = Pattern.compile(IDENTIFIER + "\\.class");

    /** By package, the names of the files and folders that the jars have there. */
    private final Map<String, Set<String>> packed = new HashMap<>();

    private final Map<String, ResolvedModule> exporters = new HashMap<>();

    /** These are read one package at a time, since one may be a whole home directory. */
    private final List<Path> directories = new ArrayList<>();

    private ClassPath() {}

    /** Exactly these jars and directories. */
    public static ClassPath of(List<Path> entries) {
        ClassPath index = new ClassPath();
        entries.forEach(index::add);
        return index;
    }

    /** What a program can use with this class path: also the jars that its manifests name, and the JDK's exports. */
    public static ClassPath visibleWith(List<Path> entries) {
        ClassPath index = new ClassPath();
        Set<Path> seen = new HashSet<>();
        List<Path> open = new ArrayList<>(entries);
        while (!open.isEmpty()) {
            Path entry = open.remove(open.size() - 1).toAbsolutePath().normalize();
            if (seen.add(entry)) {
                open.addAll(index.add(entry));
            }
        }
        ModuleLayer.boot().configuration().modules().forEach(index::addExports);
        return index;
    }

    public static ClassPath ofThisProcess() {
        return visibleWith(
                Arrays.stream(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
                        .map(Path::of)
                        .toList());
    }

    /** The simple names of the packages directly in {@code parent}, which is empty for the top. */
    public SortedSet<String> packagesIn(String parent) {
        SortedSet<String> names = filesIn(parent);
        names.removeIf(name -> !name.endsWith("/"));
        return matching(names.stream().map(name -> name.substring(0, name.length() - 1)), PACKAGE_NAME, "");
    }

    /** The simple names of a package's top-level classes. */
    public SortedSet<String> classesIn(String parent) {
        SortedSet<String> names = filesIn(parent);
        ResolvedModule module = exporters.get(parent);
        if (module != null) {
            String folder = parent.replace('.', '/') + "/";
            try (ModuleReader reader = module.reference().open();
                    Stream<String> files = reader.list()) {
                files.filter(file -> file.startsWith(folder))
                        .forEach(file -> names.add(file.substring(folder.length())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return matching(names.stream(), CLASS_FILE, ".class");
    }

    public static String qualify(String parent, String name) {
        return parent.isEmpty() ? name : parent + "." + name;
    }

    private static SortedSet<String> matching(Stream<String> names, Pattern pattern, String suffix) {
        SortedSet<String> kept = new TreeSet<>();
        names.filter(pattern.asMatchPredicate())
                .forEach(name -> kept.add(name.substring(0, name.length() - suffix.length())));
        return kept;
    }

    /** A folder's name ends in a slash. */
    private SortedSet<String> filesIn(String parent) {
        SortedSet<String> names = new TreeSet<>(packed.getOrDefault(parent, Set.of()));
        for (Path directory : directories) {
            File[] files = new File(directory.toFile(), parent.replace('.', '/')).listFiles();
            for (File file : files == null ? new File[0] : files) {
                names.add(file.getName() + (file.isDirectory() ? "/" : ""));
            }
        }
        return names;
    }

    /** Returns the entries that a jar's manifest adds. */
    private List<Path> add(Path entry) {
        if (Files.isDirectory(entry)) {
            directories.add(entry.toAbsolutePath());
            return List.of();
        }
        try (JarFile jar = new JarFile(entry.toFile(), /* verify= */ false)) {
            jar.stream().filter(file -> file.getName().endsWith(".class")).forEach(file -> addFile(file.getName()));
            Manifest manifest = jar.getManifest();
            String more = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return Stream.ofNullable(more)
                    .flatMap(Pattern.compile(" +")::splitAsStream)
                    .map(entry.toUri()::resolve)
                    .filter(uri -> "file".equals(uri.getScheme()))
                    .map((URI uri) -> Path.of(uri))
                    .toList();
        } catch (IOException | IllegalArgumentException unreadable) {
            // The JVM passes over such an entry too.
            return List.of();
        }
    }

    private void addExports(ResolvedModule module) {
        module.reference().descriptor().exports().stream()
                .filter(export -> !export.isQualified())
                .forEach(export -> {
                    exporters.put(export.source(), module);
                    addFile(export.source().replace('.', '/') + "/");
                });
    }

    /** Notes a file, or a folder, and the folders above it. */
    private void addFile(String path) {
        int start = path.lastIndexOf('/', path.length() - 2) + 1;
        String parent = path.substring(0, Math.max(0, start - 1)).replace('/', '.');
        if (packed.computeIfAbsent(parent, first -> new HashSet<>()).add(path.substring(start)) && start > 0) {
            addFile(path.substring(0, start));
        }
    }
}
