package dev.yonder.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A pipe that encodes its bytes onto another pipe, the wire, and leaves all waiting to that one. A subclass's {@link
 * #readable} may therefore be empty only if the wire's was, and its flush may be incomplete only if the wire's was.
 */
public abstract class LayeredPipe implements Pipe {
    /** Also the size of UniEnv's WebSocket fragments. */
    private static final int MAX_STAGED = 64 << 10;

    protected final Pipe wire;
    private @Nullable ByteBuffer staged;
    private boolean backedUp;

    protected LayeredPipe(Pipe wire) {
        this.wire = wire;
    }

    /** Writer: takes all of {@code bytes}. It is not called again until {@link #flushEncoded} has succeeded. */
    protected abstract void encode(ByteBuffer bytes) throws IOException;

    /** Writer: sends what it can, and returns whether that was all. */
    protected abstract boolean flushEncoded() throws IOException;

    @Override
    public final ByteBuffer writable() {
        if (backedUp) {
            return ByteBuffers.NONE;
        }
        if (staged == null) {
            staged = StagingPool.borrow().limit(MAX_STAGED);
        }
        return staged;
    }

    @Override
    public final boolean flush() throws IOException {
        ByteBuffer bytes = staged;
        if (bytes != null) {
            staged = null;
            encode(bytes.flip());
            StagingPool.giveBack(bytes);
        }
        backedUp = !flushEncoded();
        return !backedUp;
    }

    @Override
    public final void awaitReadable(long nanos) throws IOException {
        wire.awaitReadable(nanos);
    }

    @Override
    public final void wakeReader() {
        wire.wakeReader();
    }

    @Override
    public final void whenReadable(Runnable action) {
        wire.whenReadable(action);
    }

    @Override
    public final void awaitWritable(long nanos) throws IOException {
        wire.awaitWritable(nanos);
    }

    @Override
    public final String peer() {
        return wire.peer();
    }
}
