package dev.yonder.cli.stubs;

import static dev.yonder.cli.stubs.PythonTypes.ANY;

import dev.yonder.objects.types.ClassPath;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes the package {@code yonder_stubs}, with a module for each Java package. The Python package's own annotations
 * import its classes {@code Jvm} and {@code Spawn}, so a checker that finds it knows what each name gives.
 */
public final class StubFiles {
    private static final String HEADER = """
            # Written by `yonder stubs`. Java allows overrides and overloads that a checker would object to.
            # mypy: ignore-errors
            # ruff: noqa
            """;

    private final Selection selection;
    private final SortedMap<String, PackageStub> packages = new TreeMap<>();

    public record Summary(int classes, Path directory) {}

    private static final class PackageStub {
        final SortedMap<String, List<String>> classes = new TreeMap<>();
        final SortedSet<String> below = new TreeSet<>();
        final SortedSet<String> imports = new TreeSet<>();
        final List<String> variables = new ArrayList<>();
    }

    private StubFiles(Selection selection) {
        this.selection = selection;
    }

    public static Summary write(Selection selection, Path output) throws IOException {
        StubFiles files = new StubFiles(selection);
        int count = files.addAllThatAreNamed();
        for (Map.Entry<String, PackageStub> entry : files.packages.entrySet()) {
            Path directory = output.resolve(PythonTypes.module(entry.getKey()).replace('.', '/'));
            Files.createDirectories(directory);
            Files.write(directory.resolve("__init__.pyi"), files.lines(entry.getKey(), entry.getValue()));
        }
        return new Summary(count, output.resolve(PythonTypes.ROOT));
    }

    /** Adds the selected classes, the classes that their stubs name, and so on. */
    private int addAllThatAreNamed() {
        packageOf("");
        Set<Class<?>> seen = new HashSet<>(selection.classes());
        for (Queue<Class<?>> open = new ArrayDeque<>(selection.classes()); !open.isEmpty(); ) {
            Class<?> type = open.remove();
            PackageStub home = packageOf(type.getPackageName());
            PythonTypes types = new PythonTypes();
            home.classes.put(PythonTypes.name(type.getSimpleName()), ClassStub.write(type, types, home.variables));
            for (Class<?> named : types.named) {
                home.imports.add(named.getPackageName());
                if (seen.add(named)) {
                    open.add(named);
                }
            }
        }
        return seen.size();
    }

    private PackageStub packageOf(String name) {
        if (!name.isEmpty() && !packages.containsKey(name)) {
            int dot = name.lastIndexOf('.');
            PackageStub parent = packageOf(name.substring(0, Math.max(0, dot)));
            parent.below.add(name.substring(dot + 1));
            parent.imports.add(name);
        }
        return packages.computeIfAbsent(name, first -> new PackageStub());
    }

    private List<String> lines(String name, PackageStub stub) {
        List<String> lines = new ArrayList<>(List.of(HEADER + PythonSide.IMPORTS));
        stub.imports.add(name);
        if (name.isEmpty()) {
            stub.imports.addAll(packages.keySet());
        }
        stub.imports.forEach(other -> lines.add("import " + PythonTypes.module(other)));
        lines.add("");
        stub.variables.stream()
                .sorted()
                .forEach(each -> lines.add(each + " = _te.TypeVar(\"" + each + "\", default=" + ANY + ")"));
        stub.classes.values().forEach(text -> lines.add("\n" + String.join("\n", text)));

        lines.add("\nclass " + (name.isEmpty() ? "Jvm" : "_Package") + ":");
        for (String below : stub.below) {
            String module = PythonTypes.module(ClassPath.qualify(name, below));
            lines.add("    " + PythonTypes.name(below) + ": " + module + "._Package");
        }
        for (String type : stub.classes.keySet()) {
            lines.add("    " + type + ": _b.type[" + PythonTypes.module(name) + "." + type + "]");
        }
        if (!selection.packages().contains(name)) {
            lines.add("    def __getattr__(self, name: _b.str) -> " + ANY + ": ...");
        } else if (stub.classes.isEmpty()) {
            lines.add("    ...");
        }
        if (name.isEmpty()) {
            addLookupsByName(lines);
        }
        return lines;
    }

    /** Gives {@code jvm.type(name)} and {@code yonder.spawn(name)} an overload for each selected class. */
    private void addLookupsByName(List<String> lines) {
        List<Class<?>> all = new ArrayList<>(selection.classes());
        for (int i = 0; i < all.size(); i++) {
            all.addAll(ClassStub.nestedIn(all.get(i)));
        }
        PythonTypes types = new PythonTypes();
        String overload = "    @_t.overload\n    def %s(self, name: %s, /%s) -> %s: ...";
        for (Class<?> type : all) {
            String result = "_b.type[" + types.stubOf(type) + "]";
            lines.add(overload.formatted("type", literal(type.getCanonicalName()), "", result));
        }
        lines.add(overload.formatted("type", ANY, "", ANY));

        lines.add(
                "\n_Root = _t.TypeVar(\"_Root\")\n\nclass _Spawned(_yonder.Worker, _t.Generic[_Root]):\n    root: _Root");
        lines.add("\nclass Spawn:");
        String rest = ", *args: " + ANY + ", **options: " + ANY;
        for (Class<?> type : all) {
            if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
                String result = "_Spawned[" + types.stubOf(type) + "]";
                lines.add(overload.formatted("__call__", literal(type.getName()), rest, result));
            }
        }
        lines.add(overload.formatted("__call__", "_b.str", rest, "_yonder.Worker"));
    }

    private static String literal(String text) {
        return "_t.Literal[\"" + text + "\"]";
    }
}
