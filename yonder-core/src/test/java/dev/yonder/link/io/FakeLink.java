package dev.yonder.link.io;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;

/** A real reader and outbox with no peer. Its creator holds the read token. */
public final class FakeLink extends Lifecycle {
    public final Outbox outbox;
    public final LinkReader reader;

    final FakePipe pipe = new FakePipe(16 << 10);
    final FakeSource source = new FakeSource();

    /** The workers that the reader has asked for. Each holds the read token, and none runs until the test says so. */
    final Queue<Runnable> workers = new ArrayDeque<>();

    public FakeLink() {
        outbox = new Outbox(pipe, this, new Traffic());
        reader = new LinkReader(pipe, source, outbox, this, workers::add);
    }

    /** Runs the next worker until it leaves, or has read all that there is. */
    void runWorker() {
        try {
            workers.remove().run();
        } catch (FakeSource.StillReading expected) {
            // The token stays held, which is what the test looks at.
        }
    }

    @Override
    public String peer() {
        return pipe.peer();
    }

    @Override
    public void lost(IOException cause) {
        onAbort(cause.toString());
    }

    @Override
    public IOException endOfConnection() {
        return new IOException(closeReason());
    }

    @Override
    protected void onAbort(String reason) {
        markClosed(reason);
    }
}
