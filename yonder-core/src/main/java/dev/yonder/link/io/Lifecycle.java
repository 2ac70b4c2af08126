package dev.yonder.link.io;

import dev.yonder.concurrent.Heap;
import dev.yonder.protocol.PeerText;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Whether a link is open, and how to end it. This is all that reading and writing know of their link. */
public abstract class Lifecycle {
    /**
     * Set by a thread that ran out of stack part-way through reading or writing. It has no room even to call a method,
     * so it keeps the read token or the outbox from others, and the timer ends the link.
     */
    public volatile boolean overflowed;

    private final AtomicReference<@Nullable String> closeReason = new AtomicReference<>();
    private volatile boolean aborted;

    public final boolean isClosed() {
        return closeReason.get() != null;
    }

    /** Whether nothing more is read. */
    public final boolean isAborted() {
        return aborted || isClosed();
    }

    /** Ends the link at once because of a fault, which the peer is told if it still listens. */
    public final void abort(String reason) {
        if (!isAborted()) {
            aborted = true;
            onAbort(reason);
        }
    }

    /** Ends the link because {@code activity} has thrown, which leaves a frame or a call in doubt. */
    public final void abort(String activity, Throwable fault) {
        Heap.awaitRoom();
        abort(activity + " failed: " + PeerText.printable(fault));
    }

    /** Names the other end, for messages. */
    public abstract String peer();

    /** Ends the link because its pipe has failed. Never blocks. */
    public abstract void lost(IOException cause);

    /** Says why the link has ended, for the calls that fail because of that. */
    public abstract IOException endOfConnection();

    protected abstract void onAbort(String reason);

    /** Returns false if it was closed already. */
    protected final boolean markClosed(String reason) {
        return closeReason.compareAndSet(null, reason);
    }

    protected final @Nullable String closeReason() {
        return closeReason.get();
    }
}
