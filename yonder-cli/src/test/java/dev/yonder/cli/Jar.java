package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A copy of yonder.jar, alone in a directory. */
record Jar(Path directory) {
    static Jar copyTo(Path directory) throws IOException {
        Files.copy(Path.of("target/yonder.jar"), directory.resolve("yonder.jar"));
        return new Jar(directory);
    }

    ProcessBuilder command(String... words) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-jar", "yonder.jar"));
        command.addAll(List.of(words));
        return new ProcessBuilder(command).directory(directory.toFile());
    }

    Run run(String input, String... words) throws IOException, InterruptedException {
        Process process = command(words).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return outcome(process);
    }

    /** For a process that writes less to standard error than a pipe holds. */
    static Run outcome(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
