package dev.yonder.spawn;

import dev.yonder.agent.Agent;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Writes the jar that a worker's {@code -javaagent} names. However the program was packaged, the agent's classes are on
 * the worker's class path, so a manifest is enough. Only from inside a Spring Boot fat jar must they be copied.
 */
final class AgentJar {
    private AgentJar() {}

    static void write(Path file, boolean withClasses) throws IOException {
        Manifest manifest = new Manifest();
        Attributes entries = manifest.getMainAttributes();
        entries.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        entries.putValue("Premain-Class", Agent.class.getName());
        entries.putValue("Can-Retransform-Classes", "true");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(undated(JarFile.MANIFEST_NAME));
            manifest.write(jar);
            if (withClasses) {
                for (Class<?> part : Agent.parts()) {
                    copyPackageOf(part, jar);
                }
            }
        }
    }

    /** An entry with no time of its own is dated in the default zone, which fails if the program has made one up. */
    static JarEntry undated(String name) {
        JarEntry entry = new JarEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        return entry;
    }

    private static void copyPackageOf(Class<?> type, JarOutputStream out) throws IOException {
        String directory = type.getPackageName().replace('.', '/') + "/";
        JarURLConnection connection = (JarURLConnection)
                type.getResource(type.getSimpleName() + ".class").openConnection();
        JarFile source = connection.getJarFile(); // Its class loader shares it, so it stays open.
        for (JarEntry entry : Collections.list(source.entries())) {
            if (entry.getName().startsWith(directory) && !entry.isDirectory()) {
                try (InputStream in = source.getInputStream(entry)) {
                    out.putNextEntry(undated(entry.getName()));
                    in.transferTo(out);
                }
            }
        }
    }
}
