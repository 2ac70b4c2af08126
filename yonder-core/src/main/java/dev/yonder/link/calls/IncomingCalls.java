package dev.yonder.link.calls;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.link.io.Traffic;
import dev.yonder.protocol.Messages;
import dev.yonder.wire.WireException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Admits a link's requests, and keeps those that are not yet answered. */
public final class IncomingCalls {
    static final String OUTER_GAVE_UP = "the call never ran: the caller of the call that made it has given up";

    /** A lone call of up to this size is not worth counting, which keeps a queue of one as cheap as none. */
    private static final int SMALL_FRAME = 512;

    final Sender sender;

    private final OutgoingCalls outgoing;
    private final Limits limits;
    private final Traffic traffic;
    private final QueuedBytes queued;
    private final UnreadAnswers unread;
    private final CallTable<IncomingCall> open = new CallTable<>(IncomingCall::id);

    /** Only the reader changes it, and so needs no atomic step. */
    private final AtomicLong admitted = new AtomicLong();

    private final AtomicLong answered = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();

    private volatile boolean takesOnlyNested;
    private volatile boolean takesNone;

    /** An endpoint's limits on its peers' calls. The builder's methods describe them. */
    public record Limits(int maxCallsInFlight, int maxCallDepth, Quota queuedBytes, Quota unreadAnswers) {}

    public IncomingCalls(Sender sender, OutgoingCalls outgoing, Limits limits, Traffic traffic) {
        this.sender = sender;
        this.outgoing = outgoing;
        this.limits = limits;
        this.traffic = traffic;
        this.queued = new QueuedBytes(limits.queuedBytes, sender.lifecycle);
        this.unread = new UnreadAnswers(limits.unreadAnswers, sender.outbox, sender.lifecycle);
    }

    /**
     * The reader: opens the call that {@code message} asks for. If that breaks a limit, or {@code dropped} says why its
     * content is missing, it is already rejected.
     */
    public IncomingCall admit(List<?> message, long frameSize, @Nullable String dropped) {
        long within = Messages.withinOf(message);
        IncomingCall call = new IncomingCall(this, message, within != 0);
        if (within != 0) {
            call.waiter = outgoing.find(within) instanceof BlockingCall outer ? outer : null;
        } else if (call.depth > 1) {
            call.waiter = CallStacks.waiterFor(call);
        }
        if (open.find(call.id()) != null) {
            throw new WireException("request id " + call.id() + " is in use");
        }
        open.add(call.id(), call);
        traffic.noteUsed();
        admitted.setRelease(admitted.getPlain() + 1);
        if (admitted.getPlain() % UnreadAnswers.REQUESTS_PER_MARK == 0) {
            unread.mark();
        }
        YonderException objection =
                dropped != null ? new OverloadedException(dropped, null) : objection(call, frameSize);
        if (objection != null) {
            call.reject(objection);
        }
        return call;
    }

    /** The reader, for a call that it has left to another thread: counts its memory if it has to wait. */
    public void noteQueued(IncomingCall call, long frameSize) {
        if (call.isQueued() && call.waiter == null && (frameSize > SMALL_FRAME || inFlight() > 1)) {
            queued.charge(call, frameSize);
            // Answering removes it first and looks for a charge second, so one of the two sees the other.
            if (open.find(call.id()) == null) {
                queued.refund(call);
            }
        }
    }

    /** The timer, and whoever closes the link: gives back memory that is no longer held. Returns whether none is. */
    @CanIgnoreReturnValue
    public boolean settle() {
        boolean noneQueued = queued.settle();
        return unread.settle() && noneQueued && allAnswered();
    }

    /** The peer has stopped waiting for that call. */
    public void abandon(long id) {
        IncomingCall call = open.find(id);
        if (call != null) {
            call.abandon();
        }
    }

    /** Refuses new calls from now on, except those nested in ours. */
    public void drain() {
        takesOnlyNested = true;
    }

    /** Starts no more calls. */
    public void stop() {
        takesNone = true;
        all().forEach(call -> call.reject(closing()));
    }

    /** After the link has ended, no answer is wanted. */
    public void cancelAll() {
        takesNone = true;
        all().forEach(IncomingCall::cancel);
    }

    /** The call with that id, unless it is answered. */
    public @Nullable IncomingCall find(long id) {
        return open.find(id);
    }

    public Collection<IncomingCall> all() {
        return open.all();
    }

    public boolean allAnswered() {
        return open.all().isEmpty();
    }

    public long total() {
        return admitted.get();
    }

    public long errors() {
        return errors.get();
    }

    /** Comes before the answer is sent, so that a peer which keeps exactly to the limit is never above it. */
    void countAnswer(boolean isFailure) {
        answered.incrementAndGet();
        if (isFailure) {
            errors.incrementAndGet();
        }
    }

    void remove(IncomingCall call) {
        open.remove(call.id(), call);
        if (call.charge != 0) {
            queued.refund(call);
        }
    }

    private long inFlight() {
        return admitted.getPlain() - answered.get();
    }

    private static NotRunException closing() {
        return new NotRunException("the call never ran: the peer is closing", null);
    }

    private @Nullable YonderException objection(IncomingCall call, long frameSize) {
        if (inFlight() > limits.maxCallsInFlight) {
            return new OverloadedException(
                    "the call never ran: the peer already has maxCallsInFlight (" + limits.maxCallsInFlight
                            + ") unanswered calls from this connection",
                    null);
        }
        if (call.depth > limits.maxCallDepth) {
            return new RefusedException("calls are nested " + call.depth + " deep, above the peer's maxCallDepth ("
                    + limits.maxCallDepth + "); look for endless recursion, or raise it on both peers");
        }
        if (call.waiter == null && (call.isCallback() || (call.depth > 1 && AbandonedCalls.isInsideOne(call)))) {
            return new NotRunException(OUTER_GAVE_UP, null);
        }
        // The call is in the table by now, so closing sees it or it sees that.
        if (takesNone || (takesOnlyNested && call.waiter == null)) {
            return closing();
        }
        return call.waiter == null && limits.queuedBytes.isUsedUp() ? queued.objection(call, frameSize) : null;
    }
}
