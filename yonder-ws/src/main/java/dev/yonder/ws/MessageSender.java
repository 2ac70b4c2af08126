package dev.yonder.ws;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.transport.ByteBuffers;
import dev.yonder.transport.Pipe;
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/** The wire's only writer. It has a lock because the reader answers pings, and anyone may close. It never blocks. */
final class MessageSender {
    private final Pipe wire;

    @GuardedBy("this")
    private final EmbeddedChannel encoder;

    @GuardedBy("this")
    private final FrameEnds ends = new FrameEnds();

    @GuardedBy("this")
    private boolean midMessage;

    /** What the wire had no room for, ahead of the rest in the encoder. */
    @GuardedBy("this")
    private ByteBuffer unsent = ByteBuffers.NONE;

    /** Only the latest ping needs an answer, so a peer that pings and never reads fills no queue. */
    @GuardedBy("this")
    private @Nullable WebSocketFrame pong;

    @GuardedBy("this")
    private boolean closed;

    MessageSender(Pipe wire, boolean masks) {
        this.wire = wire;
        this.encoder = NettyCodecs.of(new WebSocket13FrameEncoder(masks));
    }

    /** Takes all of {@code bytes}: each frame in them, or part of one, becomes a fragment. */
    synchronized void add(ByteBuffer bytes) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        while (bytes.hasRemaining()) {
            int start = bytes.position();
            boolean last = ends.skipFrame(bytes);
            int length = bytes.position() - start;
            ByteBuf payload = NettyCodecs.HEAP.buffer(length).writeBytes(bytes.slice(start, length));
            encoder.writeOutbound(
                    midMessage
                            ? new ContinuationWebSocketFrame(last, 0, payload)
                            : new BinaryWebSocketFrame(last, 0, payload));
            midMessage = !last;
        }
    }

    /** Returns whether all is on its way. */
    synchronized boolean flush() throws IOException {
        boolean more;
        do {
            ByteBuffer room = wire.writable();
            while ((more = hasUnsent()) && room.hasRemaining()) {
                ByteBuffers.move(unsent, room);
            }
            if (!wire.flush()) {
                return false;
            }
        } while (more);
        return true;
    }

    synchronized void answerPing(ByteBuf payload) throws IOException {
        if (!closed) {
            pong = new PongWebSocketFrame(payload.copy());
            flush();
        }
    }

    /** Tells the peer why the connection ends, if there is room for that. Only the first call counts. */
    synchronized void sayClose(WebSocketCloseStatus status, String reason) {
        if (closed) {
            return;
        }
        closed = true;
        pong = null;
        encoder.writeOutbound(new CloseWebSocketFrame(status, reason));
        try {
            flush();
        } catch (IOException peerIsGone) {
            // The connection is broken, so the peer already knows that it has ended.
        }
    }

    @GuardedBy("this")
    private boolean hasUnsent() {
        while (!unsent.hasRemaining()) {
            if (pong != null && encoder.outboundMessages().isEmpty()) {
                encoder.writeOutbound(pong);
                pong = null;
            }
            ByteBuf next = encoder.readOutbound();
            unsent = next != null ? next.nioBuffer() : ByteBuffers.NONE;
            if (next == null) {
                return false;
            }
        }
        return true;
    }
}
