package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Threads;
import dev.yonder.protocol.PeerText;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Finds the one-way calls that nobody has flushed, so that neither a close nor the program's end drops them. It holds
 * them weakly, since a link keeps those that are under way.
 */
final class Unflushed {
    @GuardedBy("Unflushed.class")
    private static final Map<Session, Set<OneWayCalls>> ALL = new WeakHashMap<>();

    @GuardedBy("Unflushed.class")
    private static boolean hooked;

    private Unflushed() {}

    static synchronized void add(Session session, OneWayCalls calls) {
        ALL.computeIfAbsent(session, first -> Collections.newSetFromMap(new WeakHashMap<>()))
                .add(calls);
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(Threads.create("flusher", Unflushed::flushAll));
            } catch (IllegalStateException ending) {
                // The caller is a shutdown hook itself, and has to flush or close.
            }
        }
    }

    static synchronized List<OneWayCalls> of(Session session) {
        return List.copyOf(ALL.getOrDefault(session, Set.of()));
    }

    @SuppressWarnings("SystemOut") // The JDK's logging is shutting down at the same time.
    private static void flushAll() {
        withDeadlines().forEach((calls, deadline) -> {
            try {
                if (!calls.isSettled()) {
                    deadline.limit(calls::flush);
                }
            } catch (Throwable thrown) {
                System.err.println("Yonder: a one-way call failed as the program ended: " + PeerText.printable(thrown));
            }
        });
    }

    private static synchronized Map<OneWayCalls, Deadline> withDeadlines() {
        Map<OneWayCalls, Deadline> deadlines = new HashMap<>();
        ALL.forEach((session, proxies) -> {
            Deadline grace = Deadline.after(session.endpoint.links.options().closeGrace());
            proxies.forEach(calls -> deadlines.put(calls, grace));
        });
        return deadlines;
    }
}
