package dev.yonder.cli.load;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;

/** The class that {@code serve} was given, by name or as source. */
public record ServedClass(Class<?> type, Constructor<?> constructor) {
    public static ServedClass load(String target, List<String> classPath) {
        return of(find(target, classPath));
    }

    /** Loads or compiles a class, whether or not it could be served. */
    public static Class<?> find(String target, List<String> classPath) {
        try {
            Libraries libraries = Libraries.of(classPath.isEmpty() ? List.of(".") : classPath);
            return target.endsWith(".java")
                    ? SourceFile.compile(Path.of(target), libraries.entries(), libraries.loader())
                    : Class.forName(target, false, libraries.loader());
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
}
