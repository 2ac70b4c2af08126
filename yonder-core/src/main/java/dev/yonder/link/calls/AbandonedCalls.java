package dev.yonder.link.calls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The blocking calls that this process has lately given up on. A request that comes round a ring to one of them would
 * otherwise look like the first of its call stack, and run without the locks that it counts on.
 */
final class AbandonedCalls {
    private static final int REMEMBERED = 4096;

    /** Spares a process that never gives up the lock. */
    private static volatile boolean any;

    /** The least depth given up on, by stack. */
    @GuardedBy("AbandonedCalls.class")
    private static final Map<Long, Integer> DEPTHS = new LinkedHashMap<>();

    /** The stacks of the nested ones, which may go on by other ways once those calls are over. */
    @GuardedBy("AbandonedCalls.class")
    private static final Map<Nested, Long> NESTED = new LinkedHashMap<>();

    /** Names its link by a number, so as not to keep it alive. */
    private record Nested(long link, long id) {}

    private AbandonedCalls() {}

    /**
     * Notes {@code call} if {@code withdrawal} takes it from its link's table. Both are one step, since a late reply
     * that came between them would find nothing to clear.
     */
    static synchronized boolean add(BlockingCall call, BooleanSupplier withdrawal) {
        if (!withdrawal.getAsBoolean()) {
            return false;
        }
        any = true;
        DEPTHS.merge(call.stack, call.depth, Math::min);
        if (call.depth > 1) {
            NESTED.put(new Nested(call.sender().number, call.id()), call.stack);
        }
        forgetOldest(DEPTHS);
        forgetOldest(NESTED);
        return true;
    }

    /** The reply has come after all, so nothing is made inside that call any more. */
    static synchronized void answered(Sender link, long id) {
        @Nullable Long stack = NESTED.remove(new Nested(link.number, id));
        if (stack != null && DEPTHS.getOrDefault(stack, 1) > 1) {
            DEPTHS.remove(stack);
        }
    }

    static boolean isInsideOne(IncomingCall call) {
        if (!any) {
            return false;
        }
        synchronized (AbandonedCalls.class) {
            return DEPTHS.getOrDefault(call.stack, Integer.MAX_VALUE) < call.depth;
        }
    }

    private static void forgetOldest(Map<?, ?> table) {
        if (table.size() > REMEMBERED) {
            table.remove(table.keySet().iterator().next());
        }
    }
}
