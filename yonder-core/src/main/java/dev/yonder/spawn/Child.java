package dev.yonder.spawn;

import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A worker's process, as its parent sees it. */
final class Child {
    /** How long the exit may lag behind the end of the connection, and the output behind the exit. */
    private static final Duration LAG = Duration.ofSeconds(2);

    /** Java reports death by signal N as the code 128 + N. */
    private static final Map<Integer, String> SIGNALS =
            Map.of(130, "SIGINT", 134, "SIGABRT", 137, "SIGKILL", 139, "SIGSEGV", 143, "SIGTERM");

    final Rendezvous rendezvous;

    private final Launch launch;
    private final Process process;
    private final Output out;
    private final Output err;

    Child(Launch launch) throws IOException {
        this.launch = launch;
        this.rendezvous = Rendezvous.create();
        try {
            this.process = launch.start(rendezvous);
        } catch (IOException | RuntimeException e) {
            rendezvous.removeAll();
            throw e;
        }
        this.out = new Output(process.getInputStream(), launch.out(), Host.READY);
        this.err = new Output(process.getErrorStream(), launch.err(), null);
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Waits until the child listens. */
    void awaitReady() throws IOException, InterruptedException {
        // The first call needs SecureRandom, whose slow set-up costs nothing while this thread would only wait.
        new SecureRandom().nextLong();
        try {
            if (!out.sawLine.get(launch.startTimeout().toNanos(), TimeUnit.NANOSECONDS)) {
                throw new IOException("it closed its output before it was ready");
            }
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("its JVM was not ready within connectTimeout ("
                    + launch.startTimeout().toMillis() + " ms)");
        }
    }

    /** Says how the process ended, or returns null if it does not do so in a moment. */
    @Nullable
    String fate() {
        if (!awaitExit(LAG)) {
            return null;
        }
        String signal = SIGNALS.get(process.exitValue());
        return "the worker (pid " + pid() + ") exited with code " + process.exitValue()
                + (signal == null ? "" : " (" + signal + ")");
    }

    /** A process that the child started may hold its pipes open, so the wait for the output is bounded. */
    CompletableFuture<Integer> exit() {
        return process.onExit()
                .thenCompose(ended -> CompletableFuture.allOf(out.ended, err.ended)
                        .completeOnTimeout(null, LAG.toNanos(), TimeUnit.NANOSECONDS))
                .thenApply(forwarded -> process.exitValue());
    }

    /** The JVM itself reports some failures to start on standard output. */
    String lastWords() {
        String errors = err.tail();
        String others = out.tail();
        return (errors.isEmpty() ? "" : "\n  Its error output:" + errors)
                + (others.isEmpty() ? "" : "\n  Its output:" + others);
    }

    /** Asks the process to end, kills it if it has not after the grace period, and waits. */
    void stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // There is nobody left to ask.
        }
        awaitExit(launch.closeGrace());
        kill();
    }

    void kill() {
        // Once the process is gone, nothing links those that it started to it.
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        // Through the handle, which leaves the pipes open for the last output.
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroy);
        exit().join();
        rendezvous.removeAll();
    }

    private boolean awaitExit(Duration limit) {
        try {
            return !process.isAlive() || process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
