package dev.yonder.objects.call;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Threads;
import dev.yonder.protocol.PeerText;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** Flushes one-way calls as the program ends. It holds them weakly, since a link keeps those that are under way. */
public final class Unflushed {
    @GuardedBy("Unflushed.class")
    private static final Map<OneWayCalls, Duration> GRACES = new WeakHashMap<>();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(Threads.create("flusher", Unflushed::flushAll));
        } catch (IllegalStateException ending) {
            // The caller is a shutdown hook itself, and has to flush or close.
        }
    }

    private Unflushed() {}

    public static synchronized void add(OneWayCalls calls, Duration grace) {
        GRACES.put(calls, grace);
    }

    @SuppressWarnings("SystemOut") // The JDK's logging is shutting down at the same time.
    private static void flushAll() {
        Map<OneWayCalls, Deadline> deadlines = new HashMap<>();
        synchronized (Unflushed.class) {
            GRACES.forEach((calls, grace) -> deadlines.put(calls, Deadline.after(grace)));
        }
        deadlines.forEach((calls, deadline) -> {
            try {
                if (!calls.isSettled()) {
                    deadline.limit(calls::flush);
                }
            } catch (Throwable thrown) {
                System.err.println("Yonder: a one-way call failed as the program ended: " + PeerText.printable(thrown));
            }
        });
    }
}
