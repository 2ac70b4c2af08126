package dev.yonder.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One side of the exchange that turns a plain socket, the wire, into a pipe of another kind. */
public abstract class PipeHandshake {
    /** What a handshake sends fits a socket's buffer many times over, so this wait all but never starts. */
    private static final long SEND_PATIENCE = TimeUnit.SECONDS.toNanos(1);

    protected final Pipe wire;

    protected PipeHandshake(Pipe wire) {
        this.wire = wire;
    }

    /** Goes as far as the bytes at hand allow. Returns the finished pipe, or null if more bytes are needed. */
    protected abstract @Nullable Pipe advance() throws IOException;

    /** For a client. Finishes on this thread, or closes the wire and throws. */
    public final Pipe await(Duration limit) throws IOException {
        long start = System.nanoTime();
        Pipe opened = null;
        try {
            while ((opened = advance()) == null) {
                long left = TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - start);
                if (left <= 0) {
                    throw timedOut(limit);
                }
                if (Thread.currentThread().isInterrupted()) {
                    throw interrupted();
                }
                wire.awaitReadable(left);
            }
            return opened;
        } finally {
            if (opened == null) {
                discard();
            }
        }
    }

    /**
     * For a server. Returns a pipe at once, which stays empty until other threads have finished the handshake. The limits
     * on the number of connections and on their set-up time therefore cover the handshake too.
     */
    public final Pipe inBackground() {
        return new HandshakingPipe(this);
    }

    /** Sends {@code bytes} behind whatever the wire still holds. */
    protected final void send(ByteBuffer bytes) throws IOException {
        long start = System.nanoTime();
        boolean flushed;
        do {
            ByteBuffers.move(bytes, wire.writable());
            flushed = wire.flush();
            if (!flushed) {
                if (System.nanoTime() - start > SEND_PATIENCE) {
                    throw new SocketTimeoutException("the peer stopped reading during the handshake");
                }
                wire.awaitWritable(SEND_PATIENCE);
            }
        } while (!flushed || bytes.hasRemaining());
    }

    final void discard() {
        wire.close();
        wire.rest();
    }

    public static InterruptedIOException interrupted() {
        return new InterruptedIOException("this thread was interrupted");
    }

    public static SocketTimeoutException timedOut(Duration limit) {
        return new SocketTimeoutException("there was no answer within connectTimeout (" + limit.toMillis() + " ms)");
    }
}
