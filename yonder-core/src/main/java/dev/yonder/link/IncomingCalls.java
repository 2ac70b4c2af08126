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
    private final Link link;
    private final CallTable<IncomingCall> open = new CallTable<>(call -> call.id);
    private final AtomicLong answered = new AtomicLong();

    /** The reader's own. */
    private long admitted;

    IncomingCalls(Link link) {
        this.link = link;
    }

    /** The reader: passes a request to the handler, unless it breaks a limit. */
    @Nullable
    Task admit(IncomingCall call, @Nullable String dropped) {
        if (open.find(call.id) != null) {
            throw new WireException("request id " + call.id + " is in use");
        }
        open.add(call.id, call);
        admitted++;
        YonderException objection = dropped != null ? new OverloadedException(dropped, null) : objection(call);
        if (objection != null) {
            call.reject(objection);
            return null;
        }
        if (!link.terms().isYonder() && !link.handshake.accept(call)) {
            return null;
        }
        return link.handler().onRequest(call);
    }

    void cancel(long id) {
        IncomingCall call = open.find(id);
        if (call != null) {
            call.abandon();
        }
    }

    void remove(IncomingCall call) {
        if (open.remove(call.id, call)) {
            answered.incrementAndGet();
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

    private @Nullable YonderException objection(IncomingCall call) {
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
        if (call.isCallback() && call.waiter() == null) {
            return new NotRunException("the call never ran: the caller of the call that made it has given up", null);
        }
        if (link.isTooLate(call)) {
            return closing();
        }
        return null;
    }
}
