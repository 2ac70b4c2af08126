package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.protocol.PeerText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Forwards one of a child's output streams, and remembers how it ended. */
final class Output {
    private static final int TAIL = 4096;

    /** Whether the awaited line came before the stream ended. */
    final CompletableFuture<Boolean> sawLine = new CompletableFuture<>();

    final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final OutputStream sink;

    @GuardedBy("this")
    private byte[] tail = {};

    /** The first line that ends in {@code awaited} is not forwarded. */
    Output(InputStream source, OutputStream sink, @Nullable String awaited) {
        this.sink = sink;
        Threads.create("output", () -> pump(source, awaited)).start();
    }

    /** The last lines, indented and safe to print. */
    synchronized String tail() {
        return new String(tail, UTF_8)
                .lines()
                .map(line -> "\n    " + PeerText.printable(line.replace("\t", "    ")))
                .collect(Collectors.joining());
    }

    private void pump(InputStream source, @Nullable String awaited) {
        try (source) {
            sawLine.complete(awaited != null && forwardUntil(source, awaited + "\n"));
            byte[] chunk = new byte[8192];
            for (int count = source.read(chunk); count >= 0; count = source.read(chunk)) {
                forward(chunk, count);
            }
        } catch (IOException killed) {
            // Destroying a process closes its streams.
        } finally {
            sawLine.complete(false);
            ended.complete(true);
        }
    }

    /** The JVM and its agents may print first, and may be in the middle of a line. */
    private boolean forwardUntil(InputStream source, String awaited) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = source.read(); next >= 0; next = source.read()) {
            line.write(next);
            if (next == '\n') {
                boolean found = line.toString(ISO_8859_1).endsWith(awaited);
                forward(line.toByteArray(), line.size() - (found ? awaited.length() : 0));
                if (found) {
                    return true;
                }
                line.reset();
            }
        }
        forward(line.toByteArray(), line.size());
        return false;
    }

    private void forward(byte[] bytes, int count) {
        remember(bytes, count);
        try {
            sink.write(bytes, 0, count);
            sink.flush();
        } catch (IOException | RuntimeException sinkIsBroken) {
            // Reading goes on, or the child would block on a full pipe.
        }
    }

    private synchronized void remember(byte[] bytes, int count) {
        byte[] joined = Arrays.copyOf(tail, tail.length + count);
        System.arraycopy(bytes, 0, joined, tail.length, count);
        tail = Arrays.copyOfRange(joined, Math.max(0, joined.length - TAIL), joined.length);
    }
}
