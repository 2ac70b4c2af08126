package dev.yonder.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.protocol.PeerText;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An accepted pipe whose {@link PipeHandshake} may not have finished. The first {@link #whenReadable} starts it. A few threads
 * take a step whenever bytes arrive, so a slow client holds no thread, and a costly step delays no open connection.
 */
final class HandshakingPipe implements Pipe {
    private static final Executor HANDSHAKERS = handshakers();
    private static final ThrottledLog FAULTS = new ThrottledLog();

    private final PipeHandshake handshake;
    private final Pipe wire;
    /** Set once, when the handshake has succeeded. */
    private volatile @Nullable Pipe opened;

    private volatile @Nullable IOException failure;

    /** While it is set, a handshake thread is the wire's reader and writer. */
    @GuardedBy("this")
    private boolean stepping;

    @GuardedBy("this")
    private boolean closed;

    HandshakingPipe(PipeHandshake handshake) {
        this.handshake = handshake;
        this.wire = handshake.wire;
    }

    @Override
    public ByteBuffer readable() throws IOException {
        return opened == null && failure == null ? ByteBuffers.NONE : opened().readable();
    }

    @Override
    public void verifyConsumed() throws IOException {
        opened().verifyConsumed();
    }

    @Override
    public boolean hasBuffered() {
        return opened != null && opened.hasBuffered();
    }

    @Override
    public void awaitReadable(long nanos) throws IOException {
        opened().awaitReadable(nanos);
    }

    @Override
    public void wakeReader() {
        if (opened != null) {
            opened.wakeReader();
        }
    }

    @Override
    public void rest() {
        if (opened != null) {
            opened.rest();
        }
    }

    @Override
    public void whenReadable(Runnable action) {
        if (opened != null) {
            opened.whenReadable(action);
        } else {
            wire.whenReadable(() -> HANDSHAKERS.execute(() -> step(action)));
        }
    }

    @Override
    public ByteBuffer writable() throws IOException {
        return opened().writable();
    }

    @Override
    public boolean flush() throws IOException {
        return opened().flush();
    }

    @Override
    public boolean flushesCheaply() {
        return opened != null && opened.flushesCheaply();
    }

    @Override
    public void awaitWritable(long nanos) throws IOException {
        opened().awaitWritable(nanos);
    }

    @Override
    public boolean hasPulse() {
        return opened != null && opened.hasPulse();
    }

    @Override
    public void pulse() throws IOException {
        opened().pulse();
    }

    @Override
    public boolean feelPulse() throws IOException {
        return opened().feelPulse();
    }

    @Override
    public Optional<String> peerUser() {
        return wire.peerUser();
    }

    @Override
    public String peer() {
        return wire.peer();
    }

    @Override
    public List<X509Certificate> peerCertificates() {
        return opened != null ? opened.peerCertificates() : List.of();
    }

    @Override
    public synchronized void close() {
        if (opened != null) {
            opened.close();
        } else if (stepping) {
            wire.close();
        } else if (!closed) {
            handshake.discard();
        }
        closed = true;
    }

    private Pipe opened() throws IOException {
        Pipe pipe = opened;
        if (pipe == null) {
            IOException cause = failure;
            throw cause != null ? cause : new IOException("the handshake is not over");
        }
        return pipe;
    }

    private void step(Runnable action) {
        if (!beginStep()) {
            return;
        }
        Pipe finished = null;
        try {
            finished = handshake.advance();
            if (finished == null) {
                wire.rest();
            }
        } catch (IOException e) {
            failure = e;
            System.getLogger("dev.yonder")
                    .log(Level.DEBUG, () -> "The handshake with " + peer() + " failed: " + PeerText.printable(e));
        } catch (RuntimeException | Error e) {
            failure = new IOException("the handshake failed: " + e, e);
            FAULTS.log(() -> "The handshake with " + peer() + " failed: " + PeerText.printable(e));
        } finally {
            endStep(finished);
        }
        if (finished == null && failure == null) {
            whenReadable(action);
        } else {
            action.run();
        }
    }

    private synchronized boolean beginStep() {
        stepping = !closed;
        return stepping;
    }

    private synchronized void endStep(@Nullable Pipe finished) {
        stepping = false;
        if (!closed) {
            opened = finished;
        } else if (finished != null) {
            finished.close();
            finished.rest();
        } else {
            handshake.discard();
        }
    }

    private static Executor handshakers() {
        int count = Math.max(2, Runtime.getRuntime().availableProcessors());
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                count,
                count,
                Threads.IDLE_MILLIS,
                TimeUnit.MILLISECONDS,
                new LinkedBlockingQueue<>(),
                body -> Threads.create("handshake", body));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
