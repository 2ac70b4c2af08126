package dev.yonder.link;

import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import org.jspecify.annotations.Nullable;

/** A request that awaits its reply. Whoever removes it from the link's table decides how it ends. */
public abstract sealed class OutgoingCall permits BlockingCall, AsyncCall {
    final Link link;
    final long id;
    final Deadline deadline;

    OutgoingCall(Link link, long id, Deadline deadline) {
        this.link = link;
        this.id = id;
        this.deadline = deadline;
    }

    public final long id() {
        return id;
    }

    public final Link link() {
        return link;
    }

    final boolean isPending() {
        return link.outgoing.find(id) != null;
    }

    /** Whether it depends on another thread to read its reply. */
    abstract boolean needsReader();

    /** Ends the call with {@code reply}. Returns what is left to do with the baton down. */
    abstract @Nullable Task complete(Reply reply);

    /** Ends the call without a reply. Never blocks. */
    abstract void fail(YonderException reason);

    final TimedOutException timedOut() {
        return new TimedOutException(
                "the deadline passed before " + link.peer() + " replied; the call may have run", null);
    }
}
