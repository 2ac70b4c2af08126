package dev.yonder.link.calls;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.CallbackQueue;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Frame;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Sends a link's requests, and keeps those that await a reply. A method that throws has sent nothing. */
public final class OutgoingCalls {
    /** With this many replies outstanding, the reader is busy enough to send a request along with others. */
    private static final int PIPELINED = 4;

    private static final long CONGESTION_NAP = TimeUnit.MILLISECONDS.toNanos(1);

    final Sender sender;
    final CallbackQueue failureCallbacks = new CallbackQueue();

    private final CallTable<OutgoingCall> pending = new CallTable<>(OutgoingCall::id);
    private final AtomicLong lastId = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();

    /** Counts the pending calls that no thread will read for. */
    private final AtomicInteger unattended = new AtomicInteger();

    public OutgoingCalls(Sender sender) {
        this.sender = sender;
    }

    /**
     * Sends a request; the same thread must then {@link BlockingCall#await} it. The arrays in it may be changed again
     * once this returns.
     */
    public BlockingCall call(Request request, Deadline deadline) {
        ThreadContext context = ThreadContext.current();
        IncomingCall serving = context.serving;
        if (serving != null && serving.isBlocking() && serving.wasAbandoned()) {
            throw counted(new NotRunException(IncomingCalls.OUTER_GAVE_UP, null));
        }
        BlockingCall call = new BlockingCall(this, lastId.incrementAndGet(), deadline, context);
        call.begin();
        try {
            awaitRoom(deadline);
            Frame frame = encode(call.id(), request, context.identity.idOn(sender), call, deadline);
            register(call);
            sender.outbox.send(frame, deadline, deadline);
            if (!sender.reader.othersWillFlush()) {
                sender.outbox.flush();
            }
        } catch (RuntimeException | Error e) {
            call.end();
            throw e;
        }
        context.io.uncork();
        return call;
    }

    /** Sends a request whose reply goes to {@code receiver}. The arrays in it may be changed again once this returns. */
    public AsyncCall callAsync(Request request, Deadline deadline, AsyncCall.Receiver receiver) {
        AsyncCall call = new AsyncCall(this, lastId.incrementAndGet(), receiver);
        awaitRoom(deadline);
        Frame frame = encode(call.id(), request, CallingThread.current().idOn(sender), null, deadline);
        register(call);
        sender.outbox.send(frame, deadline, deadline);
        if (deadline != Deadline.NEVER) {
            // Only now, so that the cancellation cannot overtake the request.
            call.startAlarm(deadline);
        }
        flushUnattended();
        return call;
    }

    /** Sends a request of that {@code thread}, whose arrays nobody will change, and never waits. The caller must bound how much is under way. */
    public void post(Request request, long thread, AsyncCall.Receiver receiver) {
        AsyncCall call = new AsyncCall(this, lastId.incrementAndGet(), receiver);
        Frame frame = encode(call.id(), request, thread, null, Deadline.NEVER);
        register(call);
        sender.outbox.add(frame);
        flushUnattended();
    }

    /** The reader: ends the call that a reply answers. {@code dropped} says why its content is missing, if it is. */
    public @Nullable Work onReply(long id, Reply reply, @Nullable String dropped) {
        OutgoingCall call = pending.find(id);
        if (call == null && (id <= 0 || id > lastId.get())) {
            throw new WireException("a reply to request " + id + ", which was never sent");
        }
        if (call == null || !remove(call)) {
            AbandonedCalls.answered(sender, id);
            return null;
        }
        if (dropped != null) {
            call.fail(
                    counted(new RefusedException("the call ran, but its result was dropped: " + dropped, null, true)));
            return null;
        }
        if (reply.failure() != null) {
            errors.incrementAndGet();
        }
        return call.complete(reply);
    }

    /** Fails every pending call, after the link has ended. The peer may have said that they {@code neverRan}. */
    public void failAll(boolean neverRan) {
        for (OutgoingCall call : pending.all()) {
            if (remove(call)) {
                call.fail(counted(linkEnded(neverRan)));
            }
        }
    }

    /** Whether replies are due that no waiting thread will read. */
    public boolean hasUnattended() {
        return unattended.get() > 0;
    }

    /** How many calls await a reply. */
    public int size() {
        return pending.all().size();
    }

    public long total() {
        return lastId.get();
    }

    public long errors() {
        return errors.get();
    }

    @Nullable
    OutgoingCall find(long id) {
        return pending.find(id);
    }

    /** Gives up on a call, and tells the peer. Returns false if it has ended some other way. */
    @CanIgnoreReturnValue
    boolean abandon(OutgoingCall call) {
        if (!(call instanceof BlockingCall blocking
                ? AbandonedCalls.add(blocking, () -> remove(call))
                : remove(call))) {
            return false;
        }
        errors.incrementAndGet();
        if (sender.settings().isYonder()) {
            sender.notice(Messages.CANCEL, call.id());
        }
        return true;
    }

    TimedOutException timedOut() {
        return new TimedOutException(
                "the deadline passed before " + sender.peer() + " replied; the call may have run", null);
    }

    private void flushUnattended() {
        ThreadContext context = ThreadContext.current();
        if (unattended.get() < PIPELINED || !sender.reader.willFlush()) {
            sender.flushUnlessCorked(context);
        } else {
            sender.outbox.flushIfWorthIt();
        }
        if (!sender.reader.isReadBy(context.io)) {
            sender.reader.ensureReading();
        }
    }

    private void awaitRoom(Deadline deadline) {
        while (sender.isCongested() && !deadline.hasPassed()) {
            if (Thread.currentThread().isInterrupted()) {
                throw counted(new NotRunException(
                        "interrupted before the call was sent; it never ran", new InterruptedException()));
            }
            sender.outbox.flush();
            LockSupport.parkNanos(this, CONGESTION_NAP);
        }
        if (deadline.hasPassed()) {
            throw counted(
                    new TimedOutException("the deadline passed before the call was sent; it never ran", null, false));
        }
    }

    private Frame encode(long id, Request request, long thread, @Nullable BlockingCall waiter, Deadline deadline) {
        List<?> message;
        if (!sender.settings().isYonder()) {
            message = Messages.request(id, request);
        } else if (waiter == null) {
            message = Messages.request(id, request, thread, Messages.NO_STACK, 0, 0, deadline);
        } else {
            message = Messages.request(id, request, thread, waiter.stack, waiter.depth, waiter.within(), deadline);
        }
        try {
            return sender.encode(message);
        } catch (WireException e) {
            throw counted(new RefusedException("the arguments cannot be sent: " + e.getMessage(), e, false));
        }
    }

    private void register(OutgoingCall call) {
        if (call.isUnattended()) {
            unattended.incrementAndGet();
        }
        pending.add(call.id(), call);
        // Closing sets the flag first and empties the table second, so one of the two sees the other.
        if (sender.isClosed() && remove(call)) {
            throw counted(linkEnded(/* neverRan= */ true));
        }
    }

    private boolean remove(OutgoingCall call) {
        boolean removed = pending.remove(call.id(), call);
        if (removed && call.isUnattended()) {
            unattended.decrementAndGet();
        }
        return removed;
    }

    private YonderException linkEnded(boolean neverRan) {
        IOException cause = sender.lifecycle.endOfConnection();
        return neverRan
                ? new NotRunException(cause.getMessage() + "; the call never ran", cause)
                : new MayHaveRunException(cause.getMessage() + "; the call may have run", cause);
    }

    private YonderException counted(YonderException failure) {
        errors.incrementAndGet();
        return failure;
    }
}
