package dev.yonder.ws;

import dev.yonder.protocol.PeerText;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.PipeHandshake;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.http.FullHttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The HTTP exchange with which a WebSocket starts: each side sends one message and receives one. */
abstract class Upgrade<M extends FullHttpMessage> extends PipeHandshake {
    private static final int MAX_MESSAGE = 16 << 10;

    private @Nullable EmbeddedChannel http;
    private int received;

    Upgrade(Pipe wire) {
        super(wire);
    }

    abstract ChannelHandler codec();

    /** Writes what this side says before it has heard anything. */
    void begin(EmbeddedChannel channel) {}

    /** Returns the pipe if the peer's message is acceptable. What it writes to the channel is sent either way. */
    abstract Pipe finish(EmbeddedChannel channel, M message) throws IOException;

    @Override
    protected final @Nullable Pipe advance() throws IOException {
        if (http == null) {
            http = NettyCodecs.of(codec(), new HttpObjectAggregator(MAX_MESSAGE));
            begin(http);
        }
        EmbeddedChannel channel = http;
        try {
            sendWritten(channel);
            M message = receive(channel);
            return message == null ? null : finish(channel, message);
        } catch (CodecException | WebSocketHandshakeException e) {
            throw new ProtocolException("the WebSocket handshake failed: " + PeerText.printable(e.getMessage()));
        } finally {
            sendWritten(channel);
        }
    }

    /** Decodes a line at a time, so that what follows the message stays on the wire. */
    private @Nullable M receive(EmbeddedChannel channel) throws IOException {
        ByteBuffer bytes = wire.readable();
        while (bytes.hasRemaining() && channel.inboundMessages().isEmpty()) {
            ByteBuf line = NettyCodecs.HEAP.buffer();
            byte last;
            do {
                last = bytes.get();
                line.writeByte(last);
            } while (last != '\n' && bytes.hasRemaining());
            received += line.readableBytes();
            if (received > MAX_MESSAGE) {
                throw new ProtocolException("the WebSocket handshake is longer than " + MAX_MESSAGE + " bytes");
            }
            channel.writeInbound(line);
        }
        return channel.readInbound();
    }

    private void sendWritten(EmbeddedChannel channel) throws IOException {
        for (ByteBuf bytes = channel.readOutbound(); bytes != null; bytes = channel.readOutbound()) {
            send(bytes.nioBuffer());
        }
    }
}
