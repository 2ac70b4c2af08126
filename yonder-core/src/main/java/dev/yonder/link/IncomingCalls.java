package dev.yonder.link;

import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.wire.WireException;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Admits a link's requests, and keeps those that are not yet answered. */
final class IncomingCalls {
    /** A lone call of up to this size is not worth counting, which keeps a queue of one as cheap as none. */
    private static final int SMALL_FRAME = 512;

    private final Link link;
    private final QueuedBytes queued;
    private final UnreadAnswers unread;
    private final CallTable<IncomingCall> open = new CallTable<>(call -> call.id);
    private final AtomicLong answered = new AtomicLong();

    /** The reader's own. */
    private long admitted;

    IncomingCalls(Link link) {
        this.link = link;
        this.queued = new QueuedBytes(link);
        this.unread = new UnreadAnswers(link);
    }

    /** The reader: passes a request to the handler, unless it breaks a limit. */
    @Nullable
    Task admit(IncomingCall call, long frameSize, @Nullable String dropped) {
        unread.count();
        if (open.find(call.id) != null) {
            throw new WireException("request id " + call.id + " is in use");
        }
        open.add(call.id, call);
        link.heartbeat.stir();
        admitted++;
        YonderException objection =
                dropped != null ? new OverloadedException(dropped, null) : objection(call, frameSize);
        if (objection != null) {
            call.reject(objection);
            return null;
        }
        if (!link.terms().isYonder() && !link.handshake.accept(call)) {
            return null;
        }
        Task task = link.handler().onRequest(call);
        if (task == null
                && call.isQueued()
                && call.waiter() == null
                && (frameSize > SMALL_FRAME || admitted - answered.get() > 1)) {
            queued.charge(call, frameSize);
            // Answering removes it first and looks for a charge second, so one of the two sees the other.
            if (open.find(call.id) == null) {
                queued.refund(call);
            }
        }
        return task;
    }

    /** The timer, and whoever closes the link: gives back memory that is no longer held. Returns whether none is. */
    boolean settle() {
        boolean noneQueued = queued.settle();
        return unread.settle() && noneQueued && allAnswered();
    }

    @Nullable
    IncomingCall find(long id) {
        return open.find(id);
    }

    void cancel(long id) {
        IncomingCall call = open.find(id);
        if (call != null) {
            call.abandon();
        }
    }

    /** Comes before the answer is sent, so that a peer which keeps exactly to the limit is never above it. */
    void countAnswer() {
        answered.incrementAndGet();
    }

    void remove(IncomingCall call) {
        open.remove(call.id, call);
        if (call.charge != 0) {
            queued.refund(call);
        }
    }

    Collection<IncomingCall> all() {
        return open.all();
    }

    boolean allAnswered() {
        return open.all().isEmpty();
    }

    void rejectQueued() {
        all().stream().filter(IncomingCall::isQueued).forEach(call -> call.reject(closing()));
    }

    private static NotRunException closing() {
        return new NotRunException("the call never ran: the peer is closing", null);
    }

    private @Nullable YonderException objection(IncomingCall call, long frameSize) {
        LinkOptions options = link.group.options();
        if (admitted - answered.get() > options.maxCallsInFlight()) {
            return new OverloadedException(
                    "the call never ran: the peer already has maxCallsInFlight (" + options.maxCallsInFlight()
                            + ") unanswered calls from this connection",
                    null);
        }
        if (call.depth > options.maxCallDepth()) {
            return new RefusedException("calls are nested " + call.depth + " deep, above the peer's maxCallDepth ("
                    + options.maxCallDepth() + "); look for endless recursion, or raise it on both peers");
        }
        if (call.waiter() == null && (call.isCallback() || (call.depth > 1 && GivenUp.surrounds(call)))) {
            return new NotRunException("the call never ran: the caller of the call that made it has given up", null);
        }
        if (link.isTooLate(call)) {
            return closing();
        }
        return queued.objection(call, frameSize);
    }
}
