package dev.yonder.ws;

import dev.yonder.transport.Buffers;
import dev.yonder.transport.LayeredPipe;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.StagingPool;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An open WebSocket. Neither direction holds more than a few fragments, however large a frame is. */
final class WebSocketPipe extends LayeredPipe {
    /** UniEnv's own fragment size. */
    private static final int MAX_SENT_FRAGMENT = 64 << 10;

    private final Sender sender;
    private final Receiver receiver;
    private @Nullable ByteBuffer staged;
    private boolean backedUp;

    WebSocketPipe(Pipe wire, boolean isClient) {
        super(wire);
        this.sender = new Sender(wire, isClient);
        this.receiver = new Receiver(wire, sender, !isClient);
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
    public ByteBuffer writable() {
        if (backedUp) {
            return Buffers.NONE;
        }
        if (staged == null) {
            staged = StagingPool.borrow().limit(MAX_SENT_FRAGMENT);
        }
        return staged;
    }

    @Override
    public boolean flush() throws IOException {
        ByteBuffer bytes = staged;
        if (bytes != null) {
            staged = null;
            sender.add(bytes.flip());
            StagingPool.giveBack(bytes);
        }
        backedUp = !sender.flush();
        return !backedUp;
    }

    @Override
    public void close() {
        sender.sayClose(WebSocketCloseStatus.NORMAL_CLOSURE, "");
        wire.close();
    }
}
