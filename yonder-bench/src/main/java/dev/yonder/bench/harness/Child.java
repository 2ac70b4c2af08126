package dev.yonder.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.bench.child.Commands;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A process that answers {@link Commands}. Nothing waits for it longer than its patience. */
public final class Child implements AutoCloseable {
    private static final Duration EXIT_GRACE = Duration.ofSeconds(5);

    private final String name;
    private final Process process;
    private final Duration patience;
    private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();
    private volatile String complaint = "";

    Child(String name, Process process, Duration patience) {
        this.name = name;
        this.process = process;
        this.patience = patience;
        Thread reader = new Thread(this::readOutput, name);
        reader.setDaemon(true);
        reader.start();
    }

    /** Sends a command, and returns its reply. */
    public String ask(String command) {
        try {
            process.getOutputStream().write((command + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw ended();
        }
        return reply();
    }

    /** Returns the next reply. The first is the greeting. */
    public String reply() {
        try {
            Optional<String> reply = replies.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (reply == null) {
                throw new ChildFailure(name + " gave no answer in " + patience.toSeconds() + " s");
            }
            return reply.orElseThrow(this::ended);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + name, e);
        }
    }

    /** Returns the process's id. */
    public long pid() {
        return process.pid();
    }

    /** Returns the nanoseconds that each thread has run, the JVM's own included. */
    public Counts cpu() {
        try {
            return Linux.cpuByThread(pid());
        } catch (IOException | UncheckedIOException e) {
            throw ended();
        }
    }

    /** Returns the bytes that each thread has allocated. */
    public Counts allocated() {
        return Counts.parse(ask("allocated"));
    }

    /** Asks the process to end, which lets a profiler write its file. */
    void dismiss() {
        process.toHandle().destroy();
    }

    @Override
    public void close() {
        dismiss();
        process.onExit()
                .completeOnTimeout(process, EXIT_GRACE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        process.destroyForcibly().onExit().join();
    }

    private ChildFailure ended() {
        return new ChildFailure(name + " ended" + complaint);
    }

    private void readOutput() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(Commands.REPLY)) {
                    replies.add(Optional.of(line.substring(Commands.REPLY.length())));
                } else {
                    System.err.println("[" + name + "] " + line);
                    complaint = line.isBlank() || line.startsWith("\t") ? complaint : ": " + line;
                }
            }
        } catch (IOException e) {
            complaint = ": " + e;
        }
        replies.add(Optional.empty());
    }
}
