package dev.yonder.transport;

import dev.yonder.concurrent.Threads;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Warns of one kind of trouble, which may last or recur, at most once in ten seconds. */
public final class RecurringWarning {
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(10);

    private volatile long loggedAt = System.nanoTime() - INTERVAL;

    public void log(Supplier<String> message) {
        long now = System.nanoTime();
        if (now - loggedAt >= INTERVAL) {
            loggedAt = now;
            Threads.attempt("Logging", () -> System.getLogger("dev.yonder").log(Level.WARNING, message));
        }
    }
}
