package dev.yonder.link.calls;

import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Timer;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Reply;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call that no thread waits for. */
public final class AsyncCall implements OutgoingCall, Work {
    private final OutgoingCalls calls;
    private final long id;
    private final Receiver receiver;
    private volatile Timer.@Nullable Alarm alarm;

    /** Kept from when it is read until this is {@link #run}. */
    private @Nullable Reply reply;

    /** Gets one of its methods called, at most once, on a worker that holds no read token. */
    public interface Receiver {
        void onReply(Reply reply);

        void onFailure(YonderException reason);
    }

    AsyncCall(OutgoingCalls calls, long id, Receiver receiver) {
        this.calls = calls;
        this.id = id;
        this.receiver = receiver;
    }

    /** Tells the peer that the reply is no longer wanted. The receiver hears nothing, unless it already has. */
    public void cancel() {
        if (calls.abandon(this)) {
            stopAlarm();
        }
    }

    /** Says that this thread is about to block on the outcome, which must then not wait for this thread. */
    public void expectWait() {
        IncomingCall serving = IncomingCall.current();
        if (serving != null) {
            serving.joined = this;
        }
        calls.sender.expectWait();
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Sender sender() {
        return calls.sender;
    }

    @Override
    public boolean isUnattended() {
        return true;
    }

    @Override
    public Work complete(Reply arrived) {
        stopAlarm();
        reply = arrived;
        return this;
    }

    @Override
    public void run() {
        Reply arrived = Objects.requireNonNull(reply);
        reply = null;
        receiver.onReply(arrived);
    }

    @Override
    public void fail(YonderException reason) {
        stopAlarm();
        calls.failureCallbacks.add(() -> receiver.onFailure(reason));
    }

    boolean isPending() {
        return calls.find(id) != null;
    }

    void startAlarm(Deadline deadline) {
        alarm = Timer.after(deadline.remainingNanos(), () -> {
            if (calls.abandon(this)) {
                fail(calls.timedOut());
            }
        });
        if (!isPending()) {
            stopAlarm();
        }
    }

    private void stopAlarm() {
        Timer.Alarm set = alarm;
        if (set != null) {
            set.cancel();
        }
    }
}
