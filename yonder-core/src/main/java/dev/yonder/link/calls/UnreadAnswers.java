package dev.yonder.link.calls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.link.io.Lifecycle;
import dev.yonder.link.io.Outbox;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Ends a link whose peer goes on asking and does not read the answers, of which even a refusal takes memory. Now and
 * then it marks the end of the outbox: the answers to all requests since the oldest unwritten mark are still here.
 */
final class UnreadAnswers {
    static final int REQUESTS_PER_MARK = 256;
    private static final long BYTES_PER_MARK = REQUESTS_PER_MARK * 512L;

    private final Quota quota;
    private final Outbox outbox;
    private final Lifecycle link;

    @GuardedBy("this")
    private final Queue<Long> marks = new ArrayDeque<>(0);

    UnreadAnswers(Quota quota, Outbox outbox, Lifecycle link) {
        this.quota = quota;
        this.outbox = outbox;
        this.link = link;
    }

    /** The reader, after each {@link #REQUESTS_PER_MARK} requests. */
    void mark() {
        if (!tryToMark()) {
            link.abort("it went on calling while its unread answers held maxQueuedBytes (" + quota.limit() + ")");
        }
    }

    /** Forgets the marks that are written, and returns whether that was all. */
    synchronized boolean settle() {
        while (!marks.isEmpty() && (link.isClosed() || marks.element() <= outbox.writtenBytes())) {
            marks.remove();
            quota.add(-BYTES_PER_MARK);
        }
        return marks.isEmpty();
    }

    private synchronized boolean tryToMark() {
        settle();
        boolean allowed = quota.allows(marks.size() * BYTES_PER_MARK);
        if (!link.isClosed()) {
            marks.add(outbox.writtenBytes() + outbox.unsentBytes());
            quota.add(BYTES_PER_MARK);
        }
        return allowed;
    }
}
