package dev.yonder.ws;

import dev.yonder.protocol.PeerText;
import dev.yonder.transport.ByteBuffers;
import dev.yonder.transport.Pipe;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns the wire's bytes back into a stream of frames, and holds each message to exactly one. For the reader alone. */
final class MessageReceiver {
    private final Pipe wire;
    private final MessageSender sender;
    private final EmbeddedChannel decoder;
    private final Refragmenter refragmenter = new Refragmenter();
    private final FrameEnds ends = new FrameEnds();
    private ByteBuffer payload = ByteBuffers.NONE;

    /** The last piece of a frame, kept back until its message ends too, so that a refused message has no effect. */
    private @Nullable ByteBuffer lastPiece;

    MessageReceiver(Pipe wire, MessageSender sender, boolean expectsMasks) {
        this.wire = wire;
        this.sender = sender;
        this.decoder = NettyCodecs.of(new WebSocket13FrameDecoder(WebSocketDecoderConfig.newBuilder()
                .expectMaskedFrames(expectsMasks)
                .maxFramePayloadLength(Refragmenter.MAX_FRAGMENT)
                .closeOnProtocolViolation(false)
                .build()));
    }

    /** Asks the system for bytes at most once, so that a flood of pings cannot keep the thread. */
    ByteBuffer readable() throws IOException {
        boolean asked = false;
        while (!payload.hasRemaining()) {
            WebSocketFrame fragment = decoder.readInbound();
            if (fragment != null) {
                payload = payloadOf(fragment);
            } else if (wire.hasBuffered() || !asked) {
                asked = true;
                decode(wire.readable());
            } else {
                payload = ByteBuffers.NONE;
                break;
            }
        }
        return payload;
    }

    boolean hasBuffered() {
        return payload.hasRemaining() || !decoder.inboundMessages().isEmpty() || wire.hasBuffered();
    }

    void rest() {
        payload = ByteBuffers.NONE;
    }

    private void decode(ByteBuffer bytes) throws IOException {
        try {
            if (bytes.hasRemaining()) {
                decoder.writeInbound(refragmenter.next(bytes));
            }
        } catch (DecoderException e) {
            sender.sayClose(WebSocketCloseStatus.PROTOCOL_ERROR, "");
            throw new ProtocolException("the peer broke the WebSocket protocol: " + PeerText.printable(e.getMessage()));
        }
    }

    private ByteBuffer payloadOf(WebSocketFrame fragment) throws IOException {
        if (fragment instanceof TextWebSocketFrame) {
            throw refuse(WebSocketCloseStatus.INVALID_MESSAGE_TYPE, "a message was text; frames travel as binary");
        }
        if (fragment instanceof CloseWebSocketFrame close) {
            sender.sayClose(WebSocketCloseStatus.NORMAL_CLOSURE, "");
            String reason = PeerText.printable(close.reasonText());
            throw new EOFException("the peer closed it" + (reason.isEmpty() ? "" : ", saying: " + reason));
        }
        if (fragment instanceof PingWebSocketFrame) {
            sender.answerPing(fragment.content());
            return ByteBuffers.NONE;
        }
        return fragment instanceof PongWebSocketFrame
                ? ByteBuffers.NONE
                : ofOneFrame(fragment.content().nioBuffer(), fragment.isFinalFragment());
    }

    private ByteBuffer ofOneFrame(ByteBuffer piece, boolean endsMessage) throws IOException {
        ByteBuffer beyond = piece.duplicate();
        if (lastPiece == null && ends.skipFrame(beyond)) {
            lastPiece = piece;
        }
        ByteBuffer last = lastPiece;
        if (beyond.hasRemaining()) {
            throw refuse(WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "a message held more than one frame");
        }
        if (!endsMessage) {
            return last == null ? piece : ByteBuffers.NONE;
        }
        if (last == null) {
            throw refuse(WebSocketCloseStatus.INVALID_PAYLOAD_DATA, "a message held less than one frame");
        }
        lastPiece = null;
        return last;
    }

    private IOException refuse(WebSocketCloseStatus status, String reason) {
        sender.sayClose(status, reason);
        return new ProtocolException(reason);
    }
}
