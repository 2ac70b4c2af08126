package dev.yonder.transport.tls;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import dev.yonder.transport.ByteBuffers;
import dev.yonder.transport.LayeredPipe;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Quietly;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Bytes in TLS records. The reader too must write at times, so writing to the wire is under this object's lock. */
final class TlsPipe extends LayeredPipe {
    private final SSLEngine engine;

    /** Received and not yet decrypted, between position and limit. */
    private ByteBuffer records = ByteBuffers.NONE;

    /** Whether what is in {@link #records} is known to be less than one. */
    private boolean starved = true;

    private ByteBuffer plain = ByteBuffers.NONE;

    TlsPipe(Pipe wire, SSLEngine engine) {
        super(wire);
        this.engine = engine;
    }

    /** Goes as far as the bytes at hand allow, and returns whether the handshake is over. */
    boolean shakeHands() throws IOException {
        try {
            serveEngine();
            while (engine.getHandshakeStatus() != NOT_HANDSHAKING) {
                if (starved && !receive()) {
                    return false;
                }
                decrypt();
                serveEngine();
            }
            return true;
        } catch (SSLException e) {
            throw failed(e);
        } catch (EOFException | SocketException e) {
            throw new IOException(
                    e.getMessage() + " during the TLS handshake; the server may be closing, or not speak TLS", e);
        }
    }

    /** Asks the system for bytes at most once, so that a flood of empty records cannot keep the thread. */
    @Override
    public ByteBuffer readable() throws IOException {
        boolean asked = false;
        try {
            while (!plain.hasRemaining()) {
                if (starved) {
                    if ((asked && !wire.hasBuffered()) || !receive()) {
                        break;
                    }
                    asked = true;
                }
                decrypt();
                if (engine.getHandshakeStatus() == NEED_TASK) {
                    throw new SSLException("the peer tried to renegotiate");
                }
                serveEngine();
            }
            return plain;
        } catch (SSLException e) {
            throw failed(e);
        }
    }

    @Override
    public boolean hasBuffered() {
        return plain.hasRemaining() || !starved || wire.hasBuffered();
    }

    @Override
    public void rest() {
        plain = ByteBuffers.NONE;
        if (!records.hasRemaining()) {
            records = ByteBuffers.NONE;
        }
        wire.rest();
    }

    @Override
    public List<X509Certificate> peerCertificates() {
        try {
            return Arrays.stream(engine.getSession().getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (SSLPeerUnverifiedException showedNone) {
            return List.of();
        }
    }

    @Override
    public void close() {
        engine.closeOutbound();
        Quietly.close(this::sendPending);
        wire.close();
    }

    @Override
    protected synchronized void encode(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (encrypt(bytes).getStatus() == SSLEngineResult.Status.CLOSED) {
                throw new ClosedChannelException();
            }
        }
    }

    @Override
    protected synchronized boolean flushEncoded() throws IOException {
        return wire.flush();
    }

    private boolean receive() throws IOException {
        ByteBuffer arrived = wire.readable();
        if (!arrived.hasRemaining()) {
            return false;
        }
        int size = engine.getSession().getPacketBufferSize();
        records = records.capacity() < size ? ByteBuffer.allocate(size).put(records) : records.compact();
        if (!records.hasRemaining()) {
            throw new SSLException("a record is longer than " + size + " bytes");
        }
        ByteBuffers.move(arrived, records);
        records.flip();
        return true;
    }

    private void decrypt() throws IOException {
        int size = engine.getSession().getApplicationBufferSize();
        if (plain.capacity() < size) {
            plain = ByteBuffer.allocate(size);
        }
        SSLEngineResult.Status status;
        try {
            status = engine.unwrap(records, plain.clear()).getStatus();
        } finally {
            plain.flip();
        }
        if (status == SSLEngineResult.Status.CLOSED) {
            throw new EOFException("the peer closed it");
        }
        if (status == SSLEngineResult.Status.BUFFER_OVERFLOW
                && size == engine.getSession().getApplicationBufferSize()) {
            throw new SSLException("a record holds more than " + size + " bytes");
        }
        starved = status == SSLEngineResult.Status.BUFFER_UNDERFLOW || !records.hasRemaining();
    }

    /** Does what the engine needs before it takes more records. */
    private void serveEngine() throws IOException {
        while (true) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> engine.getDelegatedTask().run();
                case NEED_WRAP -> {
                    if (!sendPending()) {
                        return;
                    }
                }
                default -> {
                    return;
                }
            }
        }
    }

    /** Sends the engine's own records, such as handshake messages. Returns false if the engine has closed. */
    private synchronized boolean sendPending() throws IOException {
        SSLEngineResult result;
        do {
            result = encrypt(ByteBuffers.NONE);
        } while (result.getHandshakeStatus() == NEED_WRAP && result.bytesProduced() > 0);
        wire.flush();
        return result.getStatus() != SSLEngineResult.Status.CLOSED;
    }

    /** The wire's buffer is twice what is staged at once, so only a peer that asks and never reads can fill it. */
    private SSLEngineResult encrypt(ByteBuffer bytes) throws IOException {
        SSLEngineResult result = engine.wrap(bytes, wire.writable());
        if (result.getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
            throw new IOException("the peer does not read the TLS messages that it asks for");
        }
        return result;
    }

    /** Sends the engine's alert, so that the peer learns the cause too. */
    private IOException failed(SSLException failure) {
        Quietly.close(this::sendPending);
        String message = TlsFailures.explain(failure, engine);
        // The type tells a refusal from a fault that may pass.
        SSLException explained = failure instanceof SSLHandshakeException
                ? new SSLHandshakeException(message)
                : new SSLException(message);
        explained.initCause(failure);
        return explained;
    }
}
