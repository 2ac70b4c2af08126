package dev.yonder.spawn;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program that runs from a Spring Boot fat jar. Only that jar's own launchers can load the jars inside it. */
final class SpringBootJar {
    private SpringBootJar() {}

    /** Returns the launcher that can run any main class, or null if Yonder is not inside such a jar. */
    static @Nullable String launcher() {
        ClassLoader loader = SpringBootJar.class.getClassLoader();
        String home = loader == null ? "" : loader.getClass().getPackageName();
        // An unpacked jar has the same loader, but plain files.
        boolean isNested = home.startsWith("org.springframework.boot.loader")
                && !SpringBootJar.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()
                        .startsWith("file:");
        return isNested ? home + ".PropertiesLauncher" : null;
    }

    /** The JVM's options that have the launcher run {@code mainClass}, with {@code entries} before the jar's contents. */
    static List<String> options(List<Path> entries, String mainClass) {
        Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        List<String> others = new ArrayList<>();
        for (Path entry : entries) {
            if (!entry.toAbsolutePath().equals(jar)) {
                others.add(entry.toAbsolutePath().toString());
            }
        }
        List<String> options = new ArrayList<>(List.of("-Dloader.main=" + mainClass, "-cp", jar.toString()));
        if (!others.isEmpty()) {
            options.add("-Dloader.path=" + String.join(",", others));
        }
        return options;
    }
}
