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
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** How much the heap grew just before objects were exported to this peer: a guess at what they keep alive. */
    final AtomicLong growth = new AtomicLong();

    private final Runnable sendRequest;
    private final IntSupplier held;

    /** Open unless a request is unanswered. There is never more than one. */
    private volatile CountDownLatch answer = new CountDownLatch(0);

    private volatile long askedAt;

    @GuardedBy("this")
    private boolean closed;

    Holder(Runnable sendRequest, IntSupplier held) {
        this.sendRequest = sendRequest;
        this.held = held;
    }

    /** A peer with one object has only a root or one listener, and is hardly the cause of a shortage. */
    boolean holdsSeveral() {
        return held.getAsInt() > 1;
    }

    boolean hasAnswered() {
        return answer.getCount() == 0;
    }

    void askToCollect() {
        synchronized (this) {
            if (closed || !hasAnswered()) {
                return;
            }
            askedAt = System.nanoTime();
            answer = new CountDownLatch(1);
        }
        sendRequest.run();
    }

    /** The releases come ahead of the answer. The limit counts from the request, so a silent peer costs it only once. */
    void awaitAnswer(Duration limit) {
        Uninterruptibly.await(answer::await, Deadline.forCall(limit.minusNanos(System.nanoTime() - askedAt)));
    }

    synchronized void answered() {
        answer.countDown();
    }

    synchronized void close() {
        closed = true;
        answer.countDown();
    }
}
