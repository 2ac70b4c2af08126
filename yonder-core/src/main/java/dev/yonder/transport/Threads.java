package dev.yonder.transport;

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
}
