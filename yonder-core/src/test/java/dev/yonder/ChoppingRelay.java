package dev.yonder;

import dev.yonder.api.Server;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Carries one connection to a server, and passes the bytes of both directions on in small random pieces. */
final class ChoppingRelay implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener = new ServerSocket(0, 1, LOOPBACK);
    private final int largestPiece;

    ChoppingRelay(Server server, int largestPiece, long seed) throws IOException {
        this.largestPiece = largestPiece;
        var unused = Peers.inThread(() -> {
            try (Socket front = listener.accept();
                    Socket back =
                            new Socket(LOOPBACK, URI.create(server.address()).getPort())) {
                var replies = Peers.inThread(() -> carry(back, front, new Random(~seed)));
                return carry(front, back, new Random(seed)) + replies.join();
            }
        });
    }

    String address() {
        return "tcp://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    /** Returns the number of pieces. */
    private long carry(Socket from, Socket to, Random random) throws IOException {
        to.setTcpNoDelay(true);
        InputStream input = new BufferedInputStream(from.getInputStream());
        byte[] piece = new byte[largestPiece];
        for (long pieces = 0; ; pieces++) {
            // Sizes of every order, so that headers are cut as often as arrays.
            int size = input.read(piece, 0, 1 + random.nextInt(Math.max(1, largestPiece >> random.nextInt(12))));
            if (size < 0) {
                to.shutdownOutput();
                return pieces;
            }
            to.getOutputStream().write(piece, 0, size);
            // Lets the receiver take this piece before the next joins it.
            LockSupport.parkNanos(1);
        }
    }
}
