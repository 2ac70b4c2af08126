package dev.yonder.cli.stubs;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.load.Libraries;
import dev.yonder.objects.types.ClassPath;
import dev.yonder.objects.types.Classes;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The public top-level classes that were asked for. None is initialized.
 *
 * @param packages those of which every class is here
 * @param unloadable the names of the classes that need a missing one
 */
public record Selection(Set<Class<?>> classes, Set<String> packages, List<String> unloadable) {
    public static Selection of(List<String> targets, List<String> classPath) throws IOException {
        List<String> files = targets.stream().filter(Selection::isFile).toList();
        List<String> entries = new ArrayList<>(files);
        entries.addAll(classPath);
        Libraries libraries = Libraries.of(entries);
        ClassPath everything = ClassPath.visibleWith(libraries.entries());

        Selection selection = new Selection(new LinkedHashSet<>(), new HashSet<>(), new ArrayList<>());
        for (String target : targets) {
            int found = files.contains(target)
                    ? selection.add(ClassPath.of(Libraries.of(List.of(target)).entries()), "", everything, libraries)
                    : selection.add(everything, target, everything, libraries);
            if (found == 0) {
                throw Problem.usage("There are no classes in " + target
                        + "; give a jar, a directory such as ./out, or a" + " package that is on --class-path");
            }
        }
        return selection;
    }

    /** A bare word is a package, even if there is such a folder here, as {@code com} is in a directory of classes. */
    private static boolean isFile(String target) {
        return target.endsWith(".jar") || target.endsWith("*") || target.contains(File.separator) || target.equals(".");
    }

    /** Returns how many classes there are in a package and below it. */
    private int add(ClassPath source, String name, ClassPath everything, Libraries libraries) {
        Set<String> simpleNames = source.classesIn(name);
        int found = simpleNames.size();
        boolean isWhole = !name.isEmpty() && found > 0 && simpleNames.equals(everything.classesIn(name));
        for (String simple : simpleNames) {
            Class<?> type = Classes.load(ClassPath.qualify(name, simple), libraries.loader());
            if (type == null) {
                unloadable.add(ClassPath.qualify(name, simple));
                isWhole = false;
            } else if (PythonTypes.hasStub(type)) {
                classes.add(type);
            }
        }
        if (isWhole) {
            packages.add(name);
        }
        for (String below : source.packagesIn(name)) {
            found += add(source, ClassPath.qualify(name, below), everything, libraries);
        }
        return found;
    }
}
