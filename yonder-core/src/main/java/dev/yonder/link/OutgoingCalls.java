package dev.yonder.link;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.wire.Frame;
import dev.yonder.wire.WireException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a link's requests, and keeps those that await a reply. A method that throws has sent nothing. */
final class OutgoingCalls {
    /** With this many replies outstanding, the reader is busy enough to send a request along with others. */
    private static final int PIPELINED = 4;

    private static final long CONGESTION_NAP = TimeUnit.MILLISECONDS.toNanos(1);

    private final Link link;
    private final CallTable<OutgoingCall> pending = new CallTable<>(call -> call.id);
    private final AtomicLong lastId = new AtomicLong();

    /** Counts the calls that no thread will read for, less those of them that have ended without a reply. */
    private final AtomicInteger unattended = new AtomicInteger();

    /** Counts their replies. Only the reader changes it, and so needs no atomic step. */
    private final AtomicInteger unattendedReplies = new AtomicInteger();

    OutgoingCalls(Link link) {
        this.link = link;
    }

    BlockingCall sendBlocking(Request request, Deadline deadline) {
        Strand strand = Strand.current();
        IncomingCall serving = strand.serving;
        if (serving != null && serving.isBlocking() && serving.wasAbandoned()) {
            throw new NotRunException("the call never ran: the caller of the call that made it has given up", null);
        }
        BlockingCall call = new BlockingCall(link, lastId.incrementAndGet(), deadline, strand);
        call.begin();
        try {
            awaitRoom(deadline);
            Frame frame = encode(call.id, request, call, deadline);
            register(call);
            link.send(frame, call.deadline, call.deadline);
            link.outbox.flushOrLeaveToCrowd();
        } catch (RuntimeException | Error e) {
            call.end();
            throw e;
        }
        Link corked = strand.corked ? strand.reading : null;
        if (corked != null) {
            corked.outbox.flush();
        }
        return call;
    }

    AsyncCall sendAsync(Request request, Deadline deadline, AsyncCall.Receiver receiver) {
        AsyncCall call = new AsyncCall(link, lastId.incrementAndGet(), deadline, receiver);
        awaitRoom(deadline);
        Frame frame = encode(call.id, request, null, deadline);
        register(call);
        link.send(frame, deadline, deadline);
        // Only now, so that the cancellation cannot overtake the request.
        call.startAlarm();
        flushUnattended();
        return call;
    }

    void post(Request request, AsyncCall.Receiver receiver) {
        AsyncCall call = new AsyncCall(link, lastId.incrementAndGet(), Deadline.NEVER, receiver);
        Frame frame = encode(call.id, request, null, Deadline.NEVER);
        register(call);
        link.outbox.add(frame);
        flushUnattended();
    }

    private void flushUnattended() {
        Strand strand = Strand.current();
        if (pendingUnattended() < PIPELINED || !link.reader.willFlush()) {
            link.flushUnlessCorked(strand);
        } else {
            link.outbox.flushIfWorthIt();
        }
        if (strand.reading != link) {
            link.reader.ensureReading();
        }
    }

    @Nullable
    OutgoingCall find(long id) {
        return pending.find(id);
    }

    /** Takes the call that a reply answers; null if it was abandoned. */
    @Nullable
    OutgoingCall answered(long id) {
        OutgoingCall call = pending.find(id);
        if (call == null && (id <= 0 || id > lastId.get())) {
            throw new WireException("a reply to request " + id + ", which was never sent");
        }
        if (call == null || !pending.remove(id, call)) {
            return null;
        }
        if (call.needsReader()) {
            unattendedReplies.setRelease(unattendedReplies.getPlain() + 1);
        }
        return call;
    }

    /** Gives up on a call, and tells the peer. Returns false if it has ended some other way. */
    boolean abandon(OutgoingCall call) {
        if (!(call instanceof BlockingCall blocking ? GivenUp.add(blocking, () -> remove(call)) : remove(call))) {
            return false;
        }
        link.traffic.outgoingErrors.incrementAndGet();
        if (link.terms().isYonder()) {
            link.notice(Messages.CANCEL, call.id);
        }
        return true;
    }

    void failAll(Supplier<YonderException> reason) {
        for (OutgoingCall call : pending.all()) {
            if (remove(call)) {
                link.traffic.outgoingErrors.incrementAndGet();
                call.fail(reason.get());
            }
        }
    }

    boolean needReader() {
        return pendingUnattended() > 0;
    }

    long total() {
        return lastId.get();
    }

    int size() {
        return pending.all().size();
    }

    private int pendingUnattended() {
        int replies = unattendedReplies.get();
        return unattended.get() - replies;
    }

    private void awaitRoom(Deadline deadline) {
        while (link.outbox.isCongested() && !link.isClosed() && !deadline.hasPassed()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new NotRunException(
                        "interrupted before the call was sent; it never ran", new InterruptedException());
            }
            link.outbox.flush();
            LockSupport.parkNanos(link, CONGESTION_NAP);
        }
        if (deadline.hasPassed()) {
            throw new TimedOutException("the deadline passed before the call was sent; it never ran", null, false);
        }
    }

    private Frame encode(long id, Request request, @Nullable BlockingCall waiter, Deadline deadline) {
        List<?> message = link.terms().isYonder()
                ? Messages.request(id, request, waiter, deadline)
                : Messages.request(id, request);
        try {
            return link.encode(message);
        } catch (WireException e) {
            throw new RefusedException("the arguments cannot be sent: " + e.getMessage(), e, false);
        }
    }

    private void register(OutgoingCall call) {
        if (call.needsReader()) {
            unattended.incrementAndGet();
        }
        pending.add(call.id, call);
        // Closing sets the flag first and empties the table second, so one of the two sees the other.
        if (link.isClosed() && remove(call)) {
            throw link.neverRan();
        }
    }

    private boolean remove(OutgoingCall call) {
        boolean removed = pending.remove(call.id, call);
        if (removed && call.needsReader()) {
            unattended.decrementAndGet();
        }
        return removed;
    }
}
