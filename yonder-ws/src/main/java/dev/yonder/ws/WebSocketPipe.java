package dev.yonder.ws;

import dev.yonder.transport.LayeredPipe;
import dev.yonder.transport.Pipe;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open WebSocket. Neither direction holds more than a few fragments, however large a frame is. */
final class WebSocketPipe extends LayeredPipe {
    private final MessageSender sender;
    private final MessageReceiver receiver;

    WebSocketPipe(Pipe wire, boolean isClient) {
        super(wire);
        this.sender = new MessageSender(wire, isClient);
        this.receiver = new MessageReceiver(wire, sender, !isClient);
    }

    @Override
    public ByteBuffer readable() throws IOException {
        return receiver.readable();
    }

    @Override
    public boolean hasBuffered() {
        return receiver.hasBuffered();
    }

    @Override
    public void rest() {
        receiver.rest();
        wire.rest();
    }

    @Override
    protected void encode(ByteBuffer bytes) throws IOException {
        sender.add(bytes);
    }

    @Override
    protected boolean flushEncoded() throws IOException {
        return sender.flush();
    }

    @Override
    public void close() {
        sender.sayClose(WebSocketCloseStatus.NORMAL_CLOSURE, "");
        wire.close();
    }
}
