package dev.yonder.objects.refs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Uninterruptibly;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/** A peer that holds this end's objects, and can be asked to release those that it has dropped. */
final class Holder {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** How much the heap grew just before objects were exported to this peer: a guess at what they keep alive. */
    final AtomicLong growth = new AtomicLong();

    private final Runnable sendRequest;
    private final IntSupplier held;

    /** Open unless a request is unanswered. There is never more than one. */
    @GuardedBy("this")
    private CountDownLatch answer = new CountDownLatch(0);

    @GuardedBy("this")
    private boolean closed;

    Holder(Runnable sendRequest, IntSupplier held) {
        this.sendRequest = sendRequest;
        this.held = held;
    }

    /** When this thread stops waiting for holders, if it starts now. */
    static Deadline patience() {
        return Deadline.forCall(PATIENCE);
    }

    int held() {
        return held.getAsInt();
    }

    void askToCollect() {
        synchronized (this) {
            if (closed || answer.getCount() > 0) {
                return;
            }
            answer = new CountDownLatch(1);
        }
        sendRequest.run();
    }

    /** The releases come ahead of the answer. */
    void awaitAnswer(Deadline deadline) {
        CountDownLatch awaited;
        synchronized (this) {
            awaited = answer;
        }
        Uninterruptibly.await(awaited::await, deadline);
    }

    synchronized void answered() {
        answer.countDown();
    }

    synchronized void close() {
        closed = true;
        answer.countDown();
    }
}
