package dev.yonder.dispatch;

import dev.yonder.api.OverloadedException;
import dev.yonder.concurrent.Threads;
import dev.yonder.link.calls.Quota;
import dev.yonder.link.io.LinkReader;
import dev.yonder.protocol.Messages;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The partners of one peer's threads. */
final class Partners {
    /** What a platform thread counts for in the quota, where a virtual one counts for one. */
    static final int PLATFORM_WEIGHT = 64;

    private final DedicatedThread.Source source;
    private final Quota quota;
    private final LongFunction<ThreadFactory> factories;
    private final @Nullable ClassLoader loader;
    private final Map<Long, Partner> byThread = new ConcurrentHashMap<>(2);
    private final AtomicLong weight = new AtomicLong();
    private volatile boolean closed;

    // These spare a run of calls from one thread the map. They belong to whoever reads the link.
    private long lastThread;
    private @Nullable Partner last;

    /** {@code factories} gives the one for a caller's number. */
    Partners(LinkReader reader, Quota quota, LongFunction<ThreadFactory> factories, @Nullable ClassLoader loader) {
        this.loader = loader;
        this.source = new DedicatedThread.Source(reader);
        this.quota = quota;
        this.factories = factories;
    }

    /**
     * The reader: the partner of the peer's thread with that number, which it starts if need be.
     *
     * @throws OverloadedException if there can be no more
     */
    Partner of(long thread) {
        Partner partner = thread == lastThread ? last : byThread.get(thread);
        if (partner == null) {
            partner = start(thread);
        }
        if (last != partner) {
            lastThread = thread;
            last = partner;
        }
        return partner;
    }

    /** The reader. */
    void end(long thread) {
        last = null;
        lastThread = Messages.ANY_THREAD;
        Partner partner = byThread.remove(thread);
        if (partner != null) {
            partner.stop();
        }
    }

    /** Any thread. */
    void close() {
        closed = true;
        byThread.values().forEach(Partner::stop);
        byThread.clear();
    }

    private Partner start(long thread) {
        ThreadFactory factory = factories.apply(thread);
        int own = thread < 0 && factory == Threads.virtualFactory() ? 1 : PLATFORM_WEIGHT;
        if (!quota.allows(weight.get() + own)) {
            throw new OverloadedException(
                    "the call never ran: the peer already has maxPartnerThreads (" + quota.limit() / PLATFORM_WEIGHT
                            + "), one for each thread that has called it; call from fewer threads, raise it, or serve"
                            + " with Dispatcher.pooled() if calls keep no state in their thread",
                    null);
        }
        Partner partner;
        try {
            partner =
                    new Partner(DedicatedThread.start(body -> factory.newThread(() -> runCounted(body, own))), source);
        } catch (RuntimeException | OutOfMemoryError e) {
            throw new OverloadedException(
                    "the call never ran: the peer could not start a thread for it (" + e + ")", e);
        }
        count(own);
        byThread.put(thread, partner);
        // Closing sets the flag first and empties the map second, so one of the two sees the other.
        if (closed) {
            partner.stop();
        }
        return partner;
    }

    private void runCounted(Runnable body, int own) {
        try {
            Thread.currentThread().setContextClassLoader(loader);
            body.run();
        } finally {
            count(-own);
        }
    }

    private void count(int change) {
        weight.addAndGet(change);
        quota.add(change);
    }
}
