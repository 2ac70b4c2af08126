package dev.yonder.cli.survey;

import dev.yonder.Yonder;
import dev.yonder.api.Crossing;
import dev.yonder.api.Crossing.Way;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.load.Libraries;
import dev.yonder.objects.types.ClassPath;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Signatures;
import dev.yonder.protocol.PeerText;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the concrete classes in one library's public signatures cross between trusted peers.
 *
 * @param unloadable how many of its own classes need a missing one, and so were not looked at
 */
public record Census(String name, List<Crossing> crossings, int unloadable) {
    private static final String ROW = "%-40s %8s %16s %16s%n";

    /** Looks at {@code jar}, with the other {@code jars} and {@code classPath} behind it. */
    public static Census of(String jar, List<String> jars, List<String> classPath) throws IOException {
        ClassLoader loader = Libraries.of(Stream.of(List.of(jar), jars, classPath)
                        .flatMap(List::stream)
                        .toList())
                .loader();
        List<String> names = new ArrayList<>();
        addClasses(ClassPath.of(Libraries.of(List.of(jar)).entries()), "", names);
        if (names.isEmpty()) {
            throw Problem.usage("There are no classes in " + jar + "; give a jar, or a directory of classes");
        }
        List<Class<?>> owners = new ArrayList<>();
        int unloadable = 0;
        for (String name : names) {
            Class<?> type = Classes.load(name, loader);
            if (type == null) {
                unloadable++;
            } else if (Modifier.isPublic(type.getModifiers())) {
                addWithNested(type, owners);
            }
        }
        Set<Class<?>> named = new HashSet<>();
        owners.forEach(owner -> named.addAll(Signatures.classesIn(owner, true).keySet()));
        named.removeIf(type -> Modifier.isAbstract(type.getModifiers()) || Members.isMissing(type));
        List<Crossing> crossings = Yonder.builder().trustPeers().describe(owners.toArray(Class<?>[]::new)).stream()
                .filter(crossing -> named.contains(crossing.type()))
                .toList();
        return new Census(String.valueOf(Path.of(jar).getFileName()), crossings, unloadable);
    }

    public static void print(List<Census> libraries, boolean listsRefused, PrintWriter out) {
        out.printf(ROW, "Library", "Classes", "With the agent", "Without it");
        libraries.forEach(library -> library.printRow(out));
        Census all = new Census(
                "All",
                libraries.stream()
                        .flatMap(library -> library.crossings.stream())
                        .toList(),
                libraries.stream().mapToInt(Census::unloadable).sum());
        if (libraries.size() > 1) {
            all.printRow(out);
        }
        if (all.unloadable > 0) {
            out.println(all.unloadable + " classes were left out, since they need one that --class-path lacks.");
        }
        if (listsRefused) {
            Crossings.print(
                    all.crossings.stream()
                            .filter(crossing -> crossing.way() == Way.REFUSED)
                            .toList(),
                    out);
        }
    }

    private static void addClasses(ClassPath source, String parent, List<String> names) {
        source.classesIn(parent).forEach(name -> names.add(ClassPath.qualify(parent, name)));
        source.packagesIn(parent).forEach(name -> addClasses(source, ClassPath.qualify(parent, name), names));
    }

    private static void addWithNested(Class<?> type, List<Class<?>> owners) {
        owners.add(type);
        for (Class<?> nested : Members.nestedClasses(type)) {
            if (Modifier.isPublic(nested.getModifiers()) && nested.getName().startsWith(type.getName() + "$")) {
                addWithNested(nested, owners);
            }
        }
    }

    private void printRow(PrintWriter out) {
        out.printf(ROW, PeerText.printable(name), crossings.size(), share(Way.AGENT), share(Way.PROXY));
    }

    /** Rounds down, so that 100% means all. */
    private String share(Way most) {
        long count = crossings.stream()
                .filter(crossing -> crossing.way().compareTo(most) <= 0)
                .count();
        long tenths = crossings.isEmpty() ? 1000 : 1000 * count / crossings.size();
        return count + " (" + tenths / 10 + "." + tenths % 10 + "%)";
    }
}
