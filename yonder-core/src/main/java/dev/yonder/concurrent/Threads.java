package dev.yonder.concurrent;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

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

    /** Has {@code factory} make each thread on a fresh one, whose inheritable thread-locals are no caller's. */
    public static ThreadFactory inheritingNothing(ThreadFactory factory) {
        return body -> CompletableFuture.supplyAsync(
                        () -> factory.newThread(body),
                        make -> create("maker", make).start())
                .join();
    }

    /** Makes virtual partner threads; null where the JVM has none. */
    public static @Nullable ThreadFactory virtualFactory() {
        return Virtual.FACTORY;
    }

    private static final class Virtual {
        static final @Nullable ThreadFactory FACTORY = Runtime.version().feature() < 21 ? null : find();

        private static ThreadFactory find() {
            try {
                Class<?> type = Class.forName("java.lang.Thread$Builder");
                Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
                type.getMethod("name", String.class, long.class).invoke(builder, "yonder-partner-virtual-", 1);
                type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
                return (ThreadFactory) type.getMethod("factory").invoke(builder);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JVM lacks the API of virtual threads", e);
            }
        }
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
