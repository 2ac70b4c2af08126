package dev.yonder.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What only the operating system knows or can do. */
public final class Linux {
    private static final int PIN_TRIES = 5;

    private Linux() {}

    /** The JVM's own figure for a process moves in steps of 10 ms, which is more than a paced lap uses. */
    static Counts cpuByThread(long pid) throws IOException {
        Map<Long, Long> nanos = new HashMap<>();
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"))) {
            for (Path thread : threads.toList()) {
                try {
                    String stat = Files.readString(thread.resolve("schedstat"));
                    nanos.put(Long.valueOf(thread.getFileName().toString()), Long.valueOf(stat.split(" ", 2)[0]));
                } catch (IOException e) {
                    // The thread ended after it was listed.
                }
            }
        }
        return new Counts(nanos);
    }

    /** Returns the value of a {@code name: value} line in a file under {@code /proc}. */
    public static Optional<String> field(String file, String name) {
        try (Stream<String> lines = Files.lines(Path.of("/proc", file))) {
            return lines.filter(line -> line.startsWith(name))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns whether standard error is a terminal, wherever standard output goes. */
    public static boolean errorsGoToTerminal() throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts|tty).*");
    }

    /** Confines every thread of a process to the first {@code count} of the cores that this one may use. */
    static void pin(Child child, int count) {
        String cores = Stream.of(
                        field("self/status", "Cpus_allowed_list").orElseThrow().split(","))
                .map(range -> range.split("-"))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .limit(count)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
        // taskset gives up if a thread ends while it is going through them.
        String complaint = taskset(child, cores);
        for (int tries = 1; tries < PIN_TRIES && !complaint.isEmpty(); tries++) {
            complaint = taskset(child, cores);
        }
        if (!complaint.isEmpty()) {
            throw new ChildFailure(complaint);
        }
    }

    /** Returns what went wrong, or nothing. */
    private static String taskset(Child child, String cores) {
        try {
            Process taskset = new ProcessBuilder("taskset", "-acp", cores, Long.toString(child.pid()))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String complaint = new String(taskset.getErrorStream().readAllBytes(), UTF_8);
            return taskset.onExit().join().exitValue() == 0 ? "" : "pinning failed: " + complaint.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
