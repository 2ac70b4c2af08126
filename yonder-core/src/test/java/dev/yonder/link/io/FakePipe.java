package dev.yonder.link.io;

import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A pipe on which nothing arrives, and which keeps what is written to it. */
final class FakePipe implements Pipe {
    /** How many bytes it takes in all before it is full. */
    volatile int capacity;

    volatile boolean failsNextFlush;

    private final ByteBuffer written;

    FakePipe(int size) {
        written = ByteBuffer.allocate(size);
        capacity = size;
    }

    byte[] written() {
        return Arrays.copyOf(written.array(), written.position());
    }

    @Override
    public ByteBuffer writable() {
        return written.limit(capacity);
    }

    @Override
    public boolean flush() throws IOException {
        if (failsNextFlush) {
            failsNextFlush = false;
            throw new IOException("broken pipe");
        }
        return written.hasRemaining();
    }

    @Override
    public void awaitWritable(long nanos) {
        LockSupport.parkNanos(Math.min(nanos, 1_000_000));
    }

    @Override
    public ByteBuffer readable() {
        return ByteBuffer.allocate(0);
    }

    @Override
    public boolean hasBuffered() {
        return false;
    }

    @Override
    public void awaitReadable(long nanos) {}

    @Override
    public void wakeReader() {}

    @Override
    public void rest() {}

    @Override
    public void whenReadable(Runnable action) {}

    @Override
    public String peer() {
        return "the peer";
    }

    @Override
    public void close() {}
}
