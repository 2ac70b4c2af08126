package dev.yonder.link;

import dev.yonder.api.YonderException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call that no thread waits for. */
public final class AsyncCall extends OutgoingCall implements Task {
    private final Receiver receiver;
    private volatile Timer.@Nullable Alarm alarm;

    /** Kept from the reader until it {@link #run}s this. */
    private @Nullable Reply reply;

    /** Gets one of its methods called, at most once, on a worker that holds no baton. */
    public interface Receiver {
        void onReply(Reply reply);

        void onFailure(YonderException reason);
    }

    AsyncCall(Link link, long id, Deadline deadline, Receiver receiver) {
        super(link, id, deadline);
        this.receiver = receiver;
    }

    /** Tells the peer that the reply is no longer wanted. The receiver hears nothing, unless it already has. */
    public void cancel() {
        if (link.outgoing.abandon(this)) {
            stopAlarm();
        }
    }

    /** Says that this thread is about to block on the outcome, which must then not wait for this thread. */
    public void expectWait() {
        IncomingCall serving = Strand.current().serving;
        if (serving != null) {
            serving.joined = this;
        }
        link.expectWait();
    }

    void startAlarm() {
        if (deadline != Deadline.NEVER) {
            alarm = Timer.after(deadline.remainingNanos(), () -> {
                if (link.outgoing.abandon(this)) {
                    fail(timedOut());
                }
            });
            if (!isPending()) {
                stopAlarm();
            }
        }
    }

    @Override
    boolean needsReader() {
        return true;
    }

    @Override
    Task complete(Reply reply) {
        stopAlarm();
        this.reply = reply;
        return this;
    }

    @Override
    public void run() {
        Reply arrived = Objects.requireNonNull(reply);
        reply = null;
        receiver.onReply(arrived);
    }

    @Override
    void fail(YonderException reason) {
        stopAlarm();
        link.errands.add(() -> receiver.onFailure(reason));
    }

    private void stopAlarm() {
        Timer.Alarm set = alarm;
        if (set != null) {
            set.cancel();
        }
    }
}
