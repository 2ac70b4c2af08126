package dev.yonder.spawn;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * How to start a worker's JVM.
 *
 * @param properties system properties, which {@code jvmFlags} can override
 * @param classFiles classes that are in no file, by internal name
 * @param className that of the worker's object, or null for none
 * @param environment changes to this process's own; null removes a variable
 */
public record Launch(
        Path javaHome,
        Map<String, String> properties,
        List<String> jvmFlags,
        List<Path> classPath,
        Map<String, byte[]> classFiles,
        String mainClass,
        @Nullable String className,
        Map<String, @Nullable String> environment,
        @Nullable Path directory,
        OutputStream out,
        OutputStream err,
        Duration startTimeout,
        Duration closeGrace) {

    Process start(Rendezvous rendezvous) throws IOException {
        List<Path> entries = new ArrayList<>(classPath);
        if (!classFiles.isEmpty()) {
            writeJar(rendezvous.classes());
            entries.add(0, rendezvous.classes());
        }
        List<String> options = new ArrayList<>();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            options.add("-D" + property.getKey() + "=" + property.getValue());
        }
        String launcher = SpringBootJar.launcher();
        options.addAll(
                launcher == null
                        ? List.of("-cp", ClassPaths.withYonder(entries))
                        : SpringBootJar.options(entries, mainClass));
        AgentJar.write(rendezvous.agent(), /* withClasses= */ launcher != null);
        options.add("-javaagent:" + rendezvous.agent());
        writeArguments(rendezvous.arguments(), options);

        List<String> words = new ArrayList<>();
        words.add(javaHome.toAbsolutePath().resolve("bin").resolve("java").toString());
        words.add("@" + rendezvous.arguments());
        words.addAll(jvmFlags);
        words.add(launcher == null ? mainClass : launcher);
        words.add(rendezvous.address());
        if (className != null) {
            words.add(className);
        }
        ProcessBuilder builder = new ProcessBuilder(words).directory(directory == null ? null : directory.toFile());
        for (Map.Entry<String, @Nullable String> variable : environment.entrySet()) {
            if (variable.getValue() == null) {
                builder.environment().remove(variable.getKey());
            } else {
                builder.environment().put(variable.getKey(), variable.getValue());
            }
        }
        return builder.start();
    }

    /** Linux limits one word of a command line to 128 KiB, which a class path can pass. A file has no limit. */
    private static void writeArguments(Path file, List<String> arguments) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String argument : arguments) {
            String escaped = argument.replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r");
            text.append('"').append(escaped).append("\"\n");
        }
        Files.write(file, text.toString().getBytes(Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"))));
    }

    private void writeJar(Path file) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> classFile : classFiles.entrySet()) {
                jar.putNextEntry(AgentJar.undated(classFile.getKey() + ".class"));
                jar.write(classFile.getValue());
            }
        }
    }
}
