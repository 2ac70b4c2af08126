package dev.yonder.objects;

import dev.yonder.protocol.Tags;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.FrameReader;
import dev.yonder.wire.MemoryBudget;
import dev.yonder.wire.Wire;
import dev.yonder.wire.value.Tagged;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;

/** Messages over a socket, as plain values whose tags are left as they are. */
final class Line implements AutoCloseable {
    private static final Dialect DIALECT = Dialect.UNIENV
            .withTags(Tags.ALL, Tagged::new)
            .withMaxDepth(512)
            .withMaxElements(Long.MAX_VALUE)
            .withDocuments(DocumentFormat.BINARY);

    private final SocketChannel socket;
    private final Selector selector = Selector.open();
    private final FrameReader frames = new FrameReader(DIALECT, MemoryBudget.unlimited());
    private final ByteBuffer arrived = ByteBuffer.allocate(4096).flip();

    Line(SocketChannel socket) throws IOException {
        this.socket = socket;
        socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    }

    void send(Object message, DocumentFormat format) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(Wire.dumps(message, DIALECT.withDocuments(format)));
        while (frame.hasRemaining()) {
            socket.write(frame);
        }
    }

    /** Returns the next message, or null if nothing arrives for that long. Throws at the end of the stream. */
    List<?> next(Duration patience) throws IOException {
        while (!arrived.hasRemaining() || !frames.read(arrived)) {
            if (selector.select(key -> {}, patience.toMillis()) == 0) {
                return null;
            }
            try {
                if (socket.read(arrived.clear()) < 0) {
                    throw new IOException("the stream has ended");
                }
            } finally {
                arrived.flip();
            }
        }
        return (List<?>) frames.take();
    }

    static boolean isNotice(List<?> message) {
        return message.get(0) instanceof String;
    }

    @Override
    public void close() throws IOException {
        selector.close();
        socket.close();
    }
}
