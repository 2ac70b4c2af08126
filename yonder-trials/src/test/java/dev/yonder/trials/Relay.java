package dev.yonder.trials;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.link.BuilderSettings;
import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import dev.yonder.transport.schemes.Transports;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Carries one connection to a server, beneath any TLS or WebSocket, for as long as its valves let bytes through. */
final class Relay implements AutoCloseable {
    private static final TransportOptions OPTIONS =
            BuilderSettings.of(Yonder.builder()).links().transport();
    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(100);

    /** Governs one direction. */
    interface Valve {
        Valve OPEN = (passed, waiting) -> waiting;

        /** Returns how many of the waiting bytes may pass; none ends the connection. It may block. */
        long admit(long passed, int waiting) throws InterruptedException;
    }

    private final Scheme scheme;
    private final Listener listener;
    private final CompletableFuture<Void> silenced = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    Relay(Scheme scheme, Path directory, String server, Valve toServer, Valve toClient) throws IOException {
        this.scheme = scheme;
        Address behind = Address.parse(scheme.carrier().at(server));
        Transport transport = Transports.of(behind);
        Address own = Address.parse(scheme.carrier().freeAddress(directory));
        this.listener = transport.listen(own, OPTIONS, front -> {
            var unusedFront = closed.thenRun(front::close);
            // An accepted pipe may have a handshake of its own, which this starts.
            front.whenReadable(() -> {
                var unused = Peers.inThread(() -> {
                    Pipe back = transport.connect(behind, OPTIONS);
                    var unusedBack = closed.thenRun(back::close);
                    var unusedAnswers = Peers.inThread(() -> carry(back, front, toClient));
                    return carry(front, back, toServer);
                });
            });
        });
    }

    String address() {
        return scheme.at(listener.address().toString());
    }

    /** From now on nothing passes, not even the end of the stream, as when a cable is pulled. */
    void goSilent() {
        silenced.complete(null);
    }

    /** For a valve: holds its direction up until the relay is closed. */
    long stall() {
        closed.join();
        return 0;
    }

    @Override
    public void close() {
        listener.close();
        closed.complete(null);
    }

    private Void carry(Pipe from, Pipe to, Valve valve) throws IOException, InterruptedException {
        try {
            for (long passed = 0; ; ) {
                ByteBuffer bytes = from.readable();
                if (!bytes.hasRemaining()) {
                    if (from.feelPulse() && !silenced.isDone()) {
                        to.pulse();
                    }
                    from.awaitReadable(NAP);
                    continue;
                }
                int count = (int) Math.min(valve.admit(passed, bytes.remaining()), bytes.remaining());
                if (count == 0 || silenced.isDone()) {
                    return null;
                }
                write(bytes.slice(bytes.position(), count), to);
                bytes.position(bytes.position() + count);
                passed += count;
            }
        } finally {
            if (silenced.isDone()) {
                stall();
            }
            close();
            from.close();
            from.rest();
        }
    }

    private static void write(ByteBuffer bytes, Pipe to) throws IOException {
        while (bytes.hasRemaining()) {
            ByteBuffer room = to.writable();
            int count = Math.min(room.remaining(), bytes.remaining());
            room.put(bytes.slice(bytes.position(), count));
            bytes.position(bytes.position() + count);
            while (!to.flush()) {
                to.awaitWritable(NAP);
            }
        }
    }
}
