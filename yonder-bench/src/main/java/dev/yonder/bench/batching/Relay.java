package dev.yonder.bench.batching;

import dev.yonder.bench.child.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A process that forwards loopback connections, and holds every byte back without limiting the throughput. */
final class Relay {
    /** What the relay adds to a round trip: half of it in each direction. */
    static final Duration DELAY = Duration.ofMillis(20);

    private Relay() {}

    /** Takes the server's address. */
    public static void main(String[] arguments) throws IOException {
        URI server = URI.create(arguments[0]);
        ServerSocket listener = new ServerSocket(0, 0, InetAddress.getByName(server.getHost()));
        new Thread(() -> accept(listener, server)).start();
        new Commands().serve("tcp://" + server.getHost() + ":" + listener.getLocalPort());
    }

    private static void accept(ServerSocket listener, URI server) {
        try {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(server.getHost(), server.getPort());
                new Thread(() -> forward(near, far)).start();
                new Thread(() -> forward(far, near)).start();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A write that fails also ends the reading in the other direction.
    private static void forward(Socket from, Socket to) {
        ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
        byte[] buffer = new byte[1 << 16];
        try (to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                byte[] piece = Arrays.copyOf(buffer, count);
                later.schedule(() -> write(to, piece), DELAY.toNanos() / 2, TimeUnit.NANOSECONDS);
            }
        } catch (IOException e) {
            // One end has gone, and closing tells the other.
        } finally {
            later.shutdown();
        }
    }

    private static int write(Socket to, byte[] piece) throws IOException {
        to.getOutputStream().write(piece);
        return piece.length;
    }
}
