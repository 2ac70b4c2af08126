package dev.yonder.transport;

import dev.yonder.transport.schemes.Transports;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** The two ends of a pipe, with no link on them. Its waits have no time limit to fall back on. */
public final class Pair implements AutoCloseable {
    private static final long FOREVER = TransportContract.FOREVER.toNanos();

    public final Pipe client;
    public final Pipe server;

    public Pair(String address, String pem) throws Exception {
        this(Address.parse(address), PeerJvm.options(pem), PeerJvm.options(pem));
    }

    public Pair(Address address, TransportOptions serverOptions, TransportOptions clientOptions) throws Exception {
        Transport transport = Transports.of(address);
        CompletableFuture<Pipe> accepted = new CompletableFuture<>();
        Listener listener = transport.listen(address, serverOptions, accepted::complete);
        try {
            var connecting = TransportContract.start(() -> {
                Pipe pipe = transport.connect(listener.address(), clientOptions);
                write(pipe, TransportContract.FRAME);
                return pipe;
            });
            server = accepted.get();
            readResting(server, TransportContract.FRAME.length);
            client = connecting.get();
        } finally {
            listener.close();
        }
    }

    public static void write(Pipe pipe, byte[] bytes) throws IOException {
        ByteBuffer source = ByteBuffer.wrap(bytes);
        boolean flushed;
        do {
            ByteBuffers.move(source, pipe.writable());
            flushed = pipe.flush();
            if (!flushed) {
                pipe.awaitWritable(FOREVER);
            }
        } while (!flushed || source.hasRemaining());
    }

    public static byte[] read(Pipe pipe, int count) throws IOException {
        ByteBuffer target = ByteBuffer.allocate(count);
        while (!fill(target, pipe)) {
            pipe.awaitReadable(FOREVER);
        }
        return target.array();
    }

    /** Waits on the shared selector. */
    public static byte[] readResting(Pipe pipe, int count) throws IOException, InterruptedException {
        ByteBuffer target = ByteBuffer.allocate(count);
        while (!fill(target, pipe)) {
            Semaphore readable = new Semaphore(0);
            pipe.rest();
            pipe.whenReadable(readable::release);
            readable.acquire();
        }
        return target.array();
    }

    private static boolean fill(ByteBuffer target, Pipe pipe) throws IOException {
        while (target.hasRemaining()) {
            ByteBuffer bytes = pipe.readable();
            if (!bytes.hasRemaining()) {
                return false;
            }
            ByteBuffers.move(bytes, target);
        }
        return true;
    }

    @Override
    public void close() {
        client.close();
        client.rest();
        server.close();
        server.rest();
    }
}
