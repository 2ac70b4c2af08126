package dev.yonder.transport.socket;

import dev.yonder.concurrent.Threads;
import dev.yonder.transport.PipeHandshake;
import dev.yonder.transport.Quietly;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Connects on a thread of its own, as neither a name lookup nor a unix socket with a full backlog takes a time limit. */
final class Connector {
    private Connector() {}

    /** Returns {@code socket} connected, or closes it and throws. */
    static SocketChannel connect(SocketChannel socket, Callable<SocketAddress> remote, Duration limit)
            throws IOException {
        FutureTask<Boolean> attempt = new FutureTask<>(() -> socket.connect(remote.call()));
        boolean connected = false;
        try {
            Threads.create("connect", attempt).start();
            connected = attempt.get(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS);
            return socket;
        } catch (TimeoutException e) {
            throw PipeHandshake.timedOut(limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw PipeHandshake.interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        } finally {
            if (!connected) {
                Quietly.close(socket);
            }
        }
    }
}
