package dev.yonder.transport.socket;

import dev.yonder.transport.Pipe;
import dev.yonder.transport.Quietly;
import dev.yonder.transport.StagingPool;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.WritableByteChannel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipe over non-blocking channels, which an interrupt does not close as it would blocking ones. */
final class ChannelPipe<
                I extends SelectableChannel & ReadableByteChannel, O extends SelectableChannel & WritableByteChannel>
        implements Pipe {
    private final I input;
    private final O output;
    private final String peer;

    /** Only TCP's buffers grow to take a large write at once. */
    private final boolean isTcp;

    private final ChannelWaiter reader;
    private final ChannelWaiter writer;

    /** The unread bytes lie between position and limit. */
    private @Nullable ByteBuffer incoming;

    /** The unsent bytes lie between {@link #sent} and the position. */
    private @Nullable ByteBuffer outgoing;

    private int sent;

    /** Whether the last buffer was full, so that more is likely to follow. */
    private boolean streaming;

    private ChannelPipe(I input, O output, String peer) {
        this.isTcp = output instanceof NetworkChannel socket
                && socket.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY);
        this.input = input;
        this.output = output;
        this.peer = peer;
        this.reader = new ChannelWaiter(input, SelectionKey.OP_READ);
        this.writer = new ChannelWaiter(output, SelectionKey.OP_WRITE);
    }

    static <I extends SelectableChannel & ReadableByteChannel, O extends SelectableChannel & WritableByteChannel>
            Pipe over(I input, O output, String peer) throws IOException {
        Pipe pipe = new ChannelPipe<>(input, output, peer);
        try {
            input.configureBlocking(false);
            output.configureBlocking(false);
            SharedSelector.INSTANCE.register(input);
            return pipe;
        } catch (IOException | RuntimeException | Error e) {
            pipe.close();
            throw e;
        }
    }

    @Override
    public ByteBuffer readable() throws IOException {
        ByteBuffer buffer = incoming;
        if (buffer == null) {
            buffer = StagingPool.borrow();
            incoming = buffer;
        } else if (buffer.hasRemaining()) {
            return buffer;
        }
        try {
            if (input.read(buffer.clear()) < 0) {
                throw new EOFException("the peer closed it");
            }
        } finally {
            buffer.flip();
        }
        return buffer;
    }

    @Override
    public boolean hasBuffered() {
        return incoming != null && incoming.hasRemaining();
    }

    @Override
    public void awaitReadable(long nanos) throws IOException {
        reader.sleep(nanos);
    }

    @Override
    public void wakeReader() {
        reader.wake();
    }

    @Override
    public void rest() {
        // Bytes that arrived together with the end of a handshake are still unread, so their buffer must stay.
        if (incoming != null && !(incoming.hasRemaining() && input.isOpen())) {
            StagingPool.giveBack(incoming);
            incoming = null;
        }
        reader.rest();
        writer.rest();
    }

    @Override
    public void whenReadable(Runnable action) {
        try {
            SharedSelector.INSTANCE.whenReadable(input, action);
        } catch (IOException cannotWatch) {
            close();
            action.run();
        }
    }

    @Override
    public ByteBuffer writable() {
        if (outgoing == null) {
            outgoing = streaming ? StagingPool.borrowLarge() : StagingPool.borrow();
        }
        return outgoing;
    }

    @Override
    public boolean flush() throws IOException {
        ByteBuffer buffer = outgoing;
        if (buffer == null) {
            return true;
        }
        int end = buffer.position();
        sent += output.write(buffer.limit(end).position(sent));
        if (sent < end) {
            buffer.limit(buffer.capacity()).position(end);
            return false;
        }
        sent = 0;
        streaming = isTcp && end == buffer.capacity();
        outgoing = null;
        StagingPool.giveBack(buffer);
        return true;
    }

    @Override
    public void awaitWritable(long nanos) throws IOException {
        writer.sleep(nanos);
    }

    @Override
    public Optional<String> peerUser() {
        return PeerCredentials.userOf(input);
    }

    @Override
    public String peer() {
        return peer;
    }

    @Override
    public void close() {
        Quietly.close(input);
        Quietly.close(output);
        reader.channelClosed();
        writer.channelClosed();
        SharedSelector.INSTANCE.channelClosed();
    }
}
