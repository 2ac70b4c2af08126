package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.OverloadedException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Counts a server's links. Strangers, which have yet to complete hello, have places of their own, and the oldest makes
 * way for a new one: so those who only sit there keep nobody out.
 */
final class Lobby {
    private final Admission admission;

    @GuardedBy("this")
    private final Set<Link> strangers = new LinkedHashSet<>();

    @GuardedBy("this")
    private final Set<Link> admitted = new HashSet<>();

    Lobby(Admission admission) {
        this.admission = admission;
    }

    void enter(Link link) {
        Link oldest;
        synchronized (this) {
            strangers.add(link);
            if (strangers.size() <= admission.maxHandshakes()) {
                return;
            }
            oldest = strangers.iterator().next();
            strangers.remove(oldest);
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
    synchronized void admit(Link link) {
        if (strangers.contains(link)) {
            checkRoom();
            strangers.remove(link);
            admitted.add(link);
        }
    }

    synchronized void leave(Link link) {
        strangers.remove(link);
        admitted.remove(link);
    }
}
