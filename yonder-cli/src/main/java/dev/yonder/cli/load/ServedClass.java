package dev.yonder.cli.load;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The class that {@code serve} was given, by name or as source. */
public record ServedClass(Class<?> type, Constructor<?> constructor) {
    public static ServedClass load(String target, List<String> classPath) {
        try {
            List<Path> entries = entries(classPath.isEmpty() ? List.of(".") : classPath);
            List<URL> urls = new ArrayList<>();
            for (Path entry : entries) {
                urls.add(entry.toUri().toURL());
            }
            ClassLoader libraries = new URLClassLoader(urls.toArray(URL[]::new), ServedClass.class.getClassLoader());
            return of(
                    target.endsWith(".java")
                            ? SourceFile.compile(Path.of(target), entries, libraries)
                            : Class.forName(target, false, libraries));
        } catch (IOException e) {
            throw Problem.file("load " + target, e);
        } catch (ClassNotFoundException e) {
            throw Problem.usage(
                    "There is no class " + target + "; give its full name and --class-path, or a .java file");
        } catch (LinkageError e) {
            throw new Problem(Exit.USAGE, "Cannot load " + target + ": " + e + "; check --class-path", e);
        }
    }

    public Object newInstance() {
        try {
            return Access.construct(constructor);
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable thrown = e instanceof InvocationTargetException || e instanceof ExceptionInInitializerError
                    ? e.getCause()
                    : e;
            throw new Problem(Exit.FAILED, "Constructing " + type.getName() + " threw " + thrown, thrown);
        }
    }

    public Class<?> supertype(String name) {
        return Classes.supertypes(type).stream()
                .filter(supertype -> supertype.getName().equals(name)
                        || supertype.getSimpleName().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.usage(type.getName() + " does not implement " + name));
    }

    private static ServedClass of(Class<?> type) {
        if (!Modifier.isAbstract(type.getModifiers())) {
            for (Constructor<?> constructor : Members.declaredConstructors(type)) {
                if (constructor.getParameterCount() == 0
                        && !Modifier.isPrivate(constructor.getModifiers())
                        && Access.open(constructor)) {
                    return new ServedClass(type, constructor);
                }
            }
        }
        throw Problem.usage(type.getName()
                + " cannot be served: it must be a concrete class with a constructor that takes no arguments");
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
