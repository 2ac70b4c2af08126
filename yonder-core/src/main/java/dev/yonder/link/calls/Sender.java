package dev.yonder.link.calls;

import dev.yonder.link.io.IoThread;
import dev.yonder.link.io.Lifecycle;
import dev.yonder.link.io.LinkReader;
import dev.yonder.link.io.Outbox;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.wire.Frame;
import dev.yonder.wire.Wire;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The sending side of a link, as calls and handlers see it. Thread-safe. */
public final class Sender {
    private static final AtomicLong COUNT = new AtomicLong();

    /** Tells it from every other link of the process, without keeping it alive. */
    final long number = COUNT.incrementAndGet();

    final Outbox outbox;
    final LinkReader reader;
    final Lifecycle lifecycle;

    /** The same for all links of one endpoint. */
    final Object endpoint;

    private volatile NegotiatedSettings settings = NegotiatedSettings.NONE;

    public Sender(Outbox outbox, LinkReader reader, Lifecycle lifecycle, Object endpoint) {
        this.outbox = outbox;
        this.reader = reader;
        this.lifecycle = lifecycle;
        this.endpoint = endpoint;
    }

    public NegotiatedSettings settings() {
        return settings;
    }

    public void agree(NegotiatedSettings agreed) {
        settings = agreed;
    }

    public LinkReader reader() {
        return reader;
    }

    public String peer() {
        return lifecycle.peer();
    }

    public boolean isClosed() {
        return lifecycle.isClosed();
    }

    /** Whether so much is unsent that no more should be produced for this peer. */
    public boolean isCongested() {
        return outbox.isCongested() && !isClosed();
    }

    /** Sends a notice to a Yonder peer. Never blocks. */
    public void notice(String name, @Nullable Object value) {
        noticeAhead(name, value);
        outbox.flush();
    }

    /** Queues a notice, to go out ahead of the next message and in the same write. */
    public void noticeAhead(String name, @Nullable Object value) {
        outbox.add(encode(Messages.notice(name, value)));
    }

    /**
     * Encodes an event, with a copy of its arrays, and returns the action that sends it without blocking. The writer
     * runs {@code whenWritten}, which must not block either, once the pipe has taken it all.
     */
    public Runnable prepareEvent(String resource, List<?> payload, Runnable whenWritten) {
        Frame frame = encode(Messages.event(resource, payload)).detached();
        return () -> {
            outbox.add(frame, whenWritten);
            outbox.flush();
        };
    }

    /** Says that this thread is about to block on an asynchronous call, which must then not wait for this thread. */
    public void expectWait() {
        outbox.flush();
        reader.handOver(IoThread.current());
    }

    Frame encode(List<?> message) {
        return Wire.encode(message, settings.dialect());
    }

    /** Flushes, unless {@code context}'s thread has more messages of this link to answer in the same write. */
    void flushUnlessCorked(ThreadContext context) {
        if (context.waiting == null && reader.isCorkedBy(context.io)) {
            outbox.flushIfWorthIt();
        } else {
            outbox.flush();
        }
    }
}
