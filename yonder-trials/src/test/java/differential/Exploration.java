package differential;

import dev.yonder.agent.Agent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs {@link Explorer}s in a scratch directory, one after another, until the seeds or the time run out. */
final class Exploration {
    /** Starts an explorer's last line, which has the next seed and its tally. */
    static final String END = "next seed ";

    /** Some more would use so many of the libraries' classes that their descriptions passed maxDescriptionBytes. */
    private static final int SEEDS_PER_PROCESS = 100;

    final Tally tally = new Tally();

    private final Path scratch;
    private final List<String> command = new ArrayList<>();

    /** The worker always has the agent; {@code withAgent} is about the parent. */
    Exploration(Path scratch, boolean withAgent) throws IOException {
        this.scratch = scratch;
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(Explorer.JVM_FLAGS);
        command.add("-Ddifferential.refusals=" + Boolean.getBoolean("differential.refusals"));
        if (withAgent) {
            command.add("-javaagent:" + agentJar());
            command.add("-Ddifferential.agent=true");
        }
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, Explorer.class.getName()));
    }

    /** Prints each finding, and returns the first seed that was not tried. */
    long run(long first, long end, Duration limit) throws IOException {
        Instant deadline = Instant.now().plus(limit);
        long seed = first;
        while (seed < end && Instant.now().isBefore(deadline)) {
            seed = runExplorer(
                    seed,
                    Math.min(end, seed + SEEDS_PER_PROCESS),
                    Duration.between(Instant.now(), deadline).toSeconds() + 1);
        }
        return seed;
    }

    private long runExplorer(long first, long end, long seconds) throws IOException {
        List<String> all = new ArrayList<>(command);
        Stream.of(first, end, seconds).forEach(number -> all.add(number.toString()));
        Process explorer = new ProcessBuilder(all)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            for (String line; (line = explorer.inputReader().readLine()) != null; ) {
                if (line.startsWith(END)) {
                    tally.add(line);
                    return Long.parseLong(line.substring(END.length()).split(" ", 2)[0]);
                }
                System.out.println(line);
            }
            throw new IOException("the explorer that began at seed " + first + " has crashed");
        } finally {
            explorer.destroy();
            explorer.onExit().join();
        }
    }

    /** The agent's classes are on the class path, so its jar needs only a manifest. */
    private Path agentJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path jar = scratch.resolve("agent.jar").toAbsolutePath();
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
