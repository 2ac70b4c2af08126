package dev.yonder.bench.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Owns the processes and files of a run, and removes them when it ends, by Ctrl-C too. */
public final class Lab implements AutoCloseable {
    /** A heap that is all there from the start: first touches would cost an array ten times its transfer. */
    public static final List<String> STEADY_HEAP = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

    private final Settings settings;
    private final Path directory;
    private final List<Child> children = new ArrayList<>();
    private final AtomicInteger files = new AtomicInteger();
    private final Thread cleaner = new Thread(this::clean);
    private boolean closed;

    /** Makes the directory that the run's files live in. */
    public Lab(Settings settings) throws IOException {
        this.settings = settings;
        directory = Files.createTempDirectory("yonder-bench");
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    /** Returns what the user asked for. */
    public Settings settings() {
        return settings;
    }

    /** Returns an unused address to serve on. */
    public String address(String scheme) {
        return scheme.equals("tcp")
                ? "tcp://127.0.0.1:0"
                : scheme + "://" + directory.resolve("s" + files.incrementAndGet());
    }

    /** Starts a JVM with a {@link #STEADY_HEAP}. */
    public Child java(String name, Jdk jdk, Class<?> main, String... arguments) {
        return java(name, jdk, STEADY_HEAP, main, arguments);
    }

    /** Starts a JVM. The user's flags come after {@code flags}, and so win. */
    public Child java(String name, Jdk jdk, List<String> flags, Class<?> main, String... arguments) {
        return java(name, jdk, flags, System.getProperty("java.class.path"), main.getName(), arguments);
    }

    /** Starts a JVM on another class path than the benchmark's. */
    public Child java(String name, Jdk jdk, List<String> flags, String classPath, String main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(jdk.home().resolve("bin/java").toString());
        // These two keep a killed JVM from leaving files.
        command.add("-XX:+PerfDisableSharedMem");
        command.add("-Djava.io.tmpdir=" + directory);
        command.addAll(flags);
        settings.jvmFlags().forEach(flag -> command.add(flag.replace("{name}", name)));
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(List.of(arguments));
        return start(name, command);
    }

    /** Starts a Python script that answers as {@link Commands} does. */
    public Child python(String name, URL script, String... arguments) {
        return python(name, settings.python(), script, arguments);
    }

    /** The same, with another interpreter. */
    public Child python(String name, Path python, URL script, String... arguments) {
        if (!Files.isExecutable(python)) {
            throw new ChildFailure("there is no " + python
                    + "; run python3 tools/in_venv.py to make it, or name another with --python");
        }
        Path copy = copy(script, files.incrementAndGet() + ".py");
        return start(
                name,
                Stream.concat(Stream.of(python.toString(), copy.toString()), Stream.of(arguments))
                        .toList());
    }

    /** Lets the scripts import this module. */
    public void pythonModule(URL module) {
        copy(module, module.getPath().substring(module.getPath().lastIndexOf('/') + 1));
    }

    /** Runs a command that installs or builds what a contender needs. If it fails, so does the contender. */
    public void prepare(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = process.inputReader().lines().collect(Collectors.joining("\n"));
            if (process.onExit().join().exitValue() != 0) {
                throw new ChildFailure(String.join(" ", command) + " has failed: " + output);
            }
        } catch (IOException e) {
            throw new ChildFailure(command[0] + " cannot start: " + e.getMessage());
        }
    }

    private Path copy(URL resource, String name) {
        Path copy = directory.resolve(name);
        try (InputStream source = resource.openStream()) {
            Files.copy(source, copy, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copy;
    }

    private synchronized Child start(String name, List<String> command) {
        if (closed) {
            throw new ChildFailure("the run has been stopped");
        }
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            Child child = new Child(name, process, settings.effort().patience());
            children.add(child);
            return child;
        } catch (IOException e) {
            throw new ChildFailure(name + " cannot start: " + e.getMessage());
        }
    }

    /** Lets time pass. */
    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }

    /** Returns whether Ctrl-C has ended the run. */
    public synchronized boolean isStopped() {
        return closed;
    }

    /** Ends every process started so far. */
    public synchronized void endChildren() {
        children.forEach(Child::dismiss);
        children.forEach(Child::close);
        children.clear();
    }

    @Override
    public void close() {
        if (!isStopped()) {
            clean();
            Runtime.getRuntime().removeShutdownHook(cleaner);
        }
    }

    private synchronized void clean() {
        closed = true;
        endChildren();
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
