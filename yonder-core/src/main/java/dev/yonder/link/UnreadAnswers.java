package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Ends a link whose peer goes on asking and does not read the answers, of which even a refusal takes memory. Now and
 * then it marks the end of the outbox: the answers to all requests since the oldest unwritten mark are still here.
 */
final class UnreadAnswers {
    private static final int REQUESTS_PER_MARK = 256;
    private static final long BYTES_PER_MARK = REQUESTS_PER_MARK * 512L;

    private final Link link;
    private int sinceMark;

    @GuardedBy("this")
    private final Queue<Long> marks = new ArrayDeque<>(0);

    UnreadAnswers(Link link) {
        this.link = link;
    }

    /** The reader, for each request. */
    void count() {
        if (++sinceMark == REQUESTS_PER_MARK) {
            sinceMark = 0;
            if (!mark()) {
                link.abort("it went on calling while its unread answers held maxQueuedBytes ("
                        + link.group.unread.limit() + ")");
            }
        }
    }

    /** Forgets the marks that are written, and returns whether that was all. */
    synchronized boolean settle() {
        while (!marks.isEmpty() && (link.isClosed() || marks.element() <= link.outbox.writtenBytes())) {
            marks.remove();
            link.group.unread.add(-BYTES_PER_MARK);
        }
        return marks.isEmpty();
    }

    private synchronized boolean mark() {
        settle();
        boolean allowed = link.group.unread.allows(marks.size() * BYTES_PER_MARK);
        if (!link.isClosed()) {
            marks.add(link.outbox.writtenBytes() + link.outbox.unsentBytes());
            link.group.unread.add(BYTES_PER_MARK);
        }
        return allowed;
    }
}
