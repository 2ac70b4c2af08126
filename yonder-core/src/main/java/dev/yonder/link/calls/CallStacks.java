package dev.yonder.link.calls;

import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The process's waiting calls, by call stack. A call stack is a blocking call and all that is called while serving it, in
 * any process. Its id lets a request that has come round a ring of connections find the thread that waits for it.
 */
final class CallStacks {
    /** Each stack's innermost waiter, which links to the outer ones. */
    private static final Map<Long, BlockingCall> WAITERS = new ConcurrentHashMap<>();

    private static final long INNER_KEY;
    private static final long OUTER_KEY;

    static {
        SecureRandom random = new SecureRandom();
        INNER_KEY = random.nextLong();
        OUTER_KEY = random.nextLong();
    }

    private CallStacks() {}

    /** The thread's generator can be run backwards from its output, so secret keys hide it from peers. */
    static long newId() {
        long seed = ThreadLocalRandom.current().nextLong();
        return (fold(fold(seed, INNER_KEY) ^ OUTER_KEY, seed ^ INNER_KEY) >>> 1) | 1;
    }

    private static long fold(long a, long b) {
        return Math.multiplyHigh(a, b) ^ (a * b);
    }

    static void enter(BlockingCall waiter) {
        BlockingCall outer = WAITERS.put(waiter.stack, waiter);
        if (outer != null) {
            waiter.outerInStack = outer;
        }
    }

    static void leave(BlockingCall waiter) {
        BlockingCall outer = waiter.outerInStack;
        while (outer != null && outer.hasEnded()) {
            outer = outer.outerInStack;
        }
        if (outer == null) {
            WAITERS.remove(waiter.stack, waiter);
        } else if (WAITERS.replace(waiter.stack, waiter, outer) && outer.hasEnded()) {
            leave(outer);
        }
    }

    /**
     * Finds the waiting thread that a request is to run on. If several endpoints share this JVM, several of its threads
     * may wait in one call stack. The innermost that works for the request's endpoint is taken, or else the outermost.
     * The request's own sender, which is as deep as the request, never stands in for another endpoint.
     */
    static @Nullable BlockingCall waiterFor(IncomingCall call) {
        BlockingCall outermost = null;
        for (BlockingCall waiter = WAITERS.get(call.stack); waiter != null; waiter = waiter.outerInStack) {
            if (waiter.hasEnded()) {
                continue;
            }
            if (waiter.depth <= call.depth && waiter.worksFor(call.sender())) {
                return waiter;
            }
            if (waiter.depth < call.depth) {
                outermost = waiter;
            }
        }
        return outermost;
    }
}
