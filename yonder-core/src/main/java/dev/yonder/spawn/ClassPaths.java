package dev.yonder.spawn;

import java.io.File;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where this program's classes come from, so that a child can load them too. */
public final class ClassPaths {
    /** A class from each jar that Yonder runs on. */
    private static final List<String> OWN = List.of(
            "dev.yonder.api.Worker",
            "dev.yonder.agent.Agent",
            "dev.yonder.wire.Wire",
            "tools.jackson.core.Versioned",
            // ASM has jars of its own only before the build has packaged this module.
            "org.objectweb.asm.Opcodes",
            "org.objectweb.asm.tree.ClassNode",
            "org.objectweb.asm.tree.analysis.Analyzer",
            "org.objenesis.Objenesis");

    private ClassPaths() {}

    /** What {@code nearest} and its parents read, then this program's class path and module path. */
    public static List<Path> ofProgram(@Nullable ClassLoader nearest) {
        List<Path> entries = new ArrayList<>();
        for (ClassLoader loader = nearest; loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader files) {
                for (URL url : files.getURLs()) {
                    add(entries, url);
                }
            }
        }
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(Path.of(entry));
            }
        }
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            URI location = module.reference().location().orElse(null);
            if (location != null && "file".equals(location.getScheme())) {
                entries.add(Path.of(location));
            }
        }
        return entries;
    }

    /** Joins {@code entries} and Yonder's own jars into a class path that holds in any working directory. */
    static String withYonder(List<Path> entries) {
        List<Path> all = new ArrayList<>(entries);
        for (String name : OWN) {
            try {
                CodeSource source = Class.forName(name, false, ClassPaths.class.getClassLoader())
                        .getProtectionDomain()
                        .getCodeSource();
                if (source != null && source.getLocation() != null) {
                    add(all, source.getLocation());
                }
            } catch (ClassNotFoundException excluded) {
                // What this program does without, its child can.
            }
        }
        Set<String> distinct = new LinkedHashSet<>();
        for (Path entry : all) {
            distinct.add(entry.toAbsolutePath().toString());
        }
        return String.join(File.pathSeparator, distinct);
    }

    private static void add(List<Path> entries, URL url) {
        if (url.getProtocol().equals("file")) {
            try {
                entries.add(Path.of(url.toURI()));
            } catch (URISyntaxException notEscaped) {
                entries.add(Path.of(url.getPath()));
            }
        }
    }
}
