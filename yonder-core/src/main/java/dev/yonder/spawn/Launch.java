package dev.yonder.spawn;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start a worker's JVM.
 *
 * @param command up to and including the main class
 * @param className that of the worker's object, or null for none
 * @param environment changes to this process's own; null removes a variable
 */
public record Launch(
        List<String> command,
        @Nullable String className,
        Map<String, @Nullable String> environment,
        @Nullable Path directory,
        OutputStream out,
        OutputStream err,
        Duration startTimeout,
        Duration closeGrace) {

    Process start(String address) throws IOException {
        List<String> words = new ArrayList<>(command);
        words.add(address);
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
}
