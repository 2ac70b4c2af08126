package dev.yonder.concurrent;

import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicLong;

/** Makes the library's threads, which outlive whoever needed them first and so inherit nothing from it. */
public final class Threads {
    /** How long a shared thread stays without work. Once all is closed, no thread is left. */
    public static final long IDLE_MILLIS = 1000;

    private static final AtomicLong COUNT = new AtomicLong();

    private Threads() {}

    /** Returns a daemon thread, not yet started. */
    public static Thread create(String role, Runnable body) {
        Thread thread = new Thread(null, body, "yonder-" + role + "-" + COUNT.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }

    /** Java 17 has no method for this. */
    public static boolean isVirtual(Thread thread) {
        return thread.getClass().getName().endsWith("VirtualThread");
    }

    /**
     * Runs {@code work} on a thread that every connection depends on, and that must so outlive the trouble of one.
     * Returns false, having logged it, if anything was thrown.
     */
    public static boolean attempt(String what, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException | Error e) {
            // Trying again at once would only start one full collection after another.
            Heap.awaitRoom();
            report(what, e);
            return false;
        }
    }

    /** Logs a failure, and throws nothing. */
    public static void report(String what, Throwable failure) {
        try {
            System.getLogger("dev.yonder").log(Level.WARNING, what + " failed", failure);
        } catch (RuntimeException | Error again) {
            // Logging needs memory too.
        }
    }
}
