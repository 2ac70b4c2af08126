package dev.yonder.transport;

import java.io.IOException;

/**
 * A pipe that encodes its bytes onto another, and so waits as that one does. For this its {@link #readable} comes back
 * empty only when the wire's has, and its {@link #flush} fails only when the wire's has.
 */
public abstract class LayeredPipe implements Pipe {
    protected final Pipe wire;

    protected LayeredPipe(Pipe wire) {
        this.wire = wire;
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
