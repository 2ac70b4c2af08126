package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.OverloadedException;
import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.link.io.Lifecycle;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Counts a server's links. Those that have yet to complete hello have places of their own, and the oldest of them makes
 * way for a new one, so that connections which only sit there keep nobody out.
 */
final class ConnectionLimiter {
    final ThrottledLog failedLogins = new ThrottledLog();

    private final Admission admission;

    @GuardedBy("this")
    private final Set<Lifecycle> greeting = new LinkedHashSet<>();

    @GuardedBy("this")
    private final Set<Lifecycle> admitted = new HashSet<>();

    ConnectionLimiter(Admission admission) {
        this.admission = admission;
    }

    void enter(Lifecycle link) {
        Lifecycle oldest;
        synchronized (this) {
            greeting.add(link);
            if (greeting.size() <= admission.maxHandshakes()) {
                return;
            }
            oldest = greeting.iterator().next();
            greeting.remove(oldest);
        }
        oldest.abort("it was the oldest of more than maxHandshakes (" + admission.maxHandshakes()
                + ") connections that had not completed hello");
    }

    /** @throws OverloadedException if the server is full */
    synchronized void checkRoom() {
        if (admitted.size() >= admission.maxConnections()) {
            throw new OverloadedException(
                    "the server already has maxConnections (" + admission.maxConnections()
                            + ") clients; try again later, or raise it",
                    null);
        }
    }

    /** @throws OverloadedException if the server is full */
    synchronized void admit(Lifecycle link) {
        if (greeting.contains(link)) {
            checkRoom();
            greeting.remove(link);
            admitted.add(link);
        }
    }

    synchronized void leave(Lifecycle link) {
        greeting.remove(link);
        admitted.remove(link);
    }
}
