package dev.yonder.link;

import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The process's waiting calls, by chain. A chain is a blocking call and all that is called while serving it, in any
 * process; its id is what lets a request find the thread that waits for it around a ring of connections.
 */
final class Chains {
    /** The chain of calls that nobody blocks on. */
    static final long NONE = 0;

    /** Each chain's innermost waiter, which links to the outer ones. */
    private static final Map<Long, BlockingCall> WAITERS = new ConcurrentHashMap<>();

    private static final long INNER_KEY;
    private static final long OUTER_KEY;

    static {
        SecureRandom random = new SecureRandom();
        INNER_KEY = random.nextLong();
        OUTER_KEY = random.nextLong();
    }

    /** Tells a peer in this very JVM from any other. */
    static final long PROCESS = newId();

    private Chains() {}

    /** The thread's generator can be run backwards from its output, so secret keys hide it from peers. */
    static long newId() {
        long seed = ThreadLocalRandom.current().nextLong();
        return (fold(fold(seed, INNER_KEY) ^ OUTER_KEY, seed ^ INNER_KEY) >>> 1) | 1;
    }

    private static long fold(long a, long b) {
        return Math.multiplyHigh(a, b) ^ (a * b);
    }

    static void enter(BlockingCall waiter) {
        BlockingCall outer = WAITERS.put(waiter.chain, waiter);
        if (outer != null) {
            waiter.outerInChain = outer;
        }
    }

    static void leave(BlockingCall waiter) {
        BlockingCall outer = waiter.outerInChain;
        while (outer != null && outer.hasEnded()) {
            outer = outer.outerInChain;
        }
        if (outer == null) {
            WAITERS.remove(waiter.chain, waiter);
        } else if (WAITERS.replace(waiter.chain, waiter, outer) && outer.hasEnded()) {
            leave(outer);
        }
    }

    /**
     * Finds the thread for a request of {@code chain}. Only where several endpoints share a JVM is there a choice: the
     * innermost waiter that works for the request's endpoint, else the outermost, unless that is the
     * request's own sender, which is as deep as the request.
     */
    static @Nullable BlockingCall waiterFor(long chain, int depth, LinkGroup endpoint) {
        BlockingCall outermost = null;
        for (BlockingCall waiter = WAITERS.get(chain); waiter != null; waiter = waiter.outerInChain) {
            if (waiter.hasEnded()) {
                continue;
            }
            if (waiter.depth <= depth && waiter.worksFor(endpoint)) {
                return waiter;
            }
            if (waiter.depth < depth) {
                outermost = waiter;
            }
        }
        return outermost;
    }
}
