package dev.yonder.objects.subclass;

import dev.yonder.objects.types.Bytecode;
import dev.yonder.objects.types.Classes;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** The class files that one audit reads, by internal name. */
final class ClassFiles {
    private static final String SUFFIX = ".class";

    private final Supertypes supertypes;
    private final Map<String, @Nullable ClassFile> files = new HashMap<>();
    private final Map<String, @Nullable List<ClassFile>> packages = new HashMap<>();

    /** For each package of the supertypes, a class through which to read the others. */
    private final Map<String, Class<?>> anchors = new HashMap<>();

    ClassFiles(Supertypes supertypes) {
        this.supertypes = supertypes;
        for (Class<?> c : supertypes.classes) {
            anchors.putIfAbsent(directoryOf(Type.getInternalName(c)), c);
        }
    }

    ClassFile require(Class<?> type) {
        return require(Type.getInternalName(type));
    }

    private ClassFile require(String name) {
        ClassFile file = find(name);
        if (file == null) {
            throw new CannotSubclassException("the class file of " + name.replace('/', '.')
                    + " cannot be read, so its code might use the fields of a proxy, which are empty");
        }
        return file;
    }

    @Nullable
    ClassFile find(String name) {
        if (!files.containsKey(name)) {
            ClassReader reader = Bytecode.read(anchorOf(name), name);
            files.put(name, reader == null ? null : new ClassFile(reader, supertypes));
        }
        return files.get(name);
    }

    private Class<?> anchorOf(String name) {
        return anchors.getOrDefault(directoryOf(name), supertypes.type);
    }

    /** Returns the class that declares what a reference names, which may be a superclass of the one it names. */
    @Nullable
    ClassFile declaring(MemberRef reference) {
        ClassFile file = find(reference.owner());
        while (file != null && !file.declares(reference)) {
            file = file.superName == null ? null : find(file.superName);
        }
        return file;
    }

    /** Returns the classes of the same top-level class. Before Java 11 only InnerClasses attributes tell. */
    List<ClassFile> nestOf(ClassFile member) {
        Set<ClassFile> found = new LinkedHashSet<>(List.of(member));
        List<ClassFile> nest = new ArrayList<>(found);
        for (int i = 0; i < nest.size(); i++) {
            for (String name : nest.get(i).relatives()) {
                if (find(name) == null
                        && Classes.load(name.replace('/', '.'), anchorOf(name).getClassLoader()) == null) {
                    continue; // A class that is missing has no code that could use a field.
                }
                ClassFile relative = require(name);
                if (found.add(relative)) {
                    nest.add(relative);
                }
            }
        }
        return nest;
    }

    /** Returns the classes of the same package, or null if that is outside the supertypes or cannot be listed. */
    @Nullable
    List<ClassFile> packageOf(ClassFile member) {
        String directory = directoryOf(member.name);
        Class<?> anchor = anchors.get(directory);
        if (anchor != null && !packages.containsKey(directory)) {
            packages.put(directory, readPackage(anchor, directory));
        }
        return packages.get(directory);
    }

    private @Nullable List<ClassFile> readPackage(Class<?> anchor, String directory) {
        Set<String> entries = new TreeSet<>();
        String anchorName = Type.getInternalName(anchor);
        try {
            URL anchorFile = anchor.getResource("/" + anchorName + SUFFIX);
            if (anchorFile != null && SourceProgram.holds(anchorFile)) {
                return readSourceProgram(anchorName, directory);
            }
            if (anchorFile != null) {
                list(anchorFile, directory, entries);
            }
            if (!anchor.getModule().isNamed() && anchor.getClassLoader() != null) {
                // On a class path, a package may be spread over several jars and directories.
                for (URL part : Collections.list(anchor.getClassLoader().getResources(directory))) {
                    list(part, directory, entries);
                }
            }
        } catch (IOException | URISyntaxException | FileSystemNotFoundException | IllegalArgumentException e) {
            return null;
        }
        List<ClassFile> members = new ArrayList<>();
        for (String entry : entries) {
            if (entry.endsWith(SUFFIX) && directoryOf(entry).equals(directory)) {
                members.add(require(entry.substring(0, entry.length() - SUFFIX.length())));
            }
        }
        return members.contains(find(anchorName)) ? members : null;
    }

    private @Nullable List<ClassFile> readSourceProgram(String anchorName, String directory) throws IOException {
        Set<ClassFile> members = new LinkedHashSet<>();
        for (String name : SourceProgram.possibleClassNames(directory.isEmpty())) {
            ClassFile topLevel = find(directory.concat(name));
            if (topLevel != null) {
                members.addAll(nestOf(topLevel));
            }
        }
        return members.contains(find(anchorName)) ? List.copyOf(members) : null;
    }

    /** Adds the paths in a package's directory, given the URL of that directory or of a file in it. */
    private static void list(URL url, String directory, Set<String> entries) throws IOException, URISyntaxException {
        if (url.openConnection() instanceof JarURLConnection connection) {
            connection.setUseCaches(false);
            try (JarFile jar = connection.getJarFile()) {
                for (JarEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().startsWith(directory)) {
                        entries.add(entry.getName());
                    }
                }
            }
            return;
        }
        Path path = Path.of(url.toURI());
        try (DirectoryStream<Path> siblings =
                Files.newDirectoryStream(Files.isDirectory(path) ? path : path.getParent())) {
            for (Path sibling : siblings) {
                entries.add(directory.concat(sibling.getFileName().toString()));
            }
        }
    }

    private static String directoryOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }
}
