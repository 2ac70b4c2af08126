package dev.yonder.link.calls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.OverloadedException;
import dev.yonder.link.io.Lifecycle;
import dev.yonder.protocol.HeapSizes;
import dev.yonder.protocol.Request;
import org.jspecify.annotations.Nullable;

/** The memory of one link's calls that had to wait their turn. A call that starts at once costs nothing here. */
final class QueuedBytes {
    /** The objects around a call's arguments. */
    private static final int CALL = 512;

    private final Quota quota;
    private final Lifecycle link;

    @GuardedBy("this")
    private long held;

    // A rejected call lies in the dispatcher's queue until the timer has cleared that, so it counts for two more steps.
    @GuardedBy("this")
    private long rejectedInThisStep;

    @GuardedBy("this")
    private long rejectedInLastStep;

    QueuedBytes(Quota quota, Lifecycle link) {
        this.quota = quota;
        this.link = link;
    }

    /** The reader: why there is no room for {@code call}, if there is none. */
    @Nullable
    OverloadedException objection(IncomingCall call, long frameSize) {
        if (quota.allows(held() + weigh(call, frameSize))) {
            return null;
        }
        return new OverloadedException(
                "the call never ran: the calls that wait at the peer already hold its maxQueuedBytes (" + quota.limit()
                        + "); have fewer in flight, or raise it",
                null);
    }

    void charge(IncomingCall call, long frameSize) {
        long weight = weigh(call, frameSize);
        synchronized (this) {
            if (!link.isClosed()) {
                call.charge = weight;
                add(weight);
            }
        }
    }

    synchronized void refund(IncomingCall call) {
        long weight = link.isClosed() ? 0 : call.charge;
        call.charge = 0;
        if (call.wasRejected()) {
            rejectedInThisStep += weight;
        } else {
            add(-weight);
        }
    }

    /** Counts a step of the timer, and returns whether nothing is held. */
    synchronized boolean settle() {
        add(link.isClosed() ? -held : -rejectedInLastStep);
        rejectedInLastStep = rejectedInThisStep;
        rejectedInThisStep = 0;
        return held == 0;
    }

    private synchronized long held() {
        return held;
    }

    @GuardedBy("this")
    private void add(long bytes) {
        held += bytes;
        quota.add(bytes);
    }

    private static long weigh(IncomingCall call, long frameSize) {
        Request request = call.request();
        return CALL
                + frameSize
                + HeapSizes.of(request.args())
                + HeapSizes.of(request.kwargs())
                + HeapSizes.of(request.metadata());
    }
}
