package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The blocking calls that this process has lately given up on. A request that comes round a ring to one of them would
 * otherwise look like its chain's first visit, and run without the locks that it counts on.
 */
final class GivenUp {
    private static final int REMEMBERED = 4096;

    /** Spares a process that never gives up the lock. */
    private static volatile boolean any;

    /** The least depth given up on, by chain. */
    @GuardedBy("GivenUp.class")
    private static final Map<Long, Integer> DEPTHS = new LinkedHashMap<>();

    /** The chains of the nested ones, which may go on by other ways once those calls are over. */
    @GuardedBy("GivenUp.class")
    private static final Map<Nested, Long> NESTED = new LinkedHashMap<>();

    /** Names its link by a number, so as not to keep it alive. */
    private record Nested(int link, long id) {}

    private GivenUp() {}

    /**
     * Notes {@code call} if {@code withdrawal} takes it from its link's table. Both are one step, since a late reply
     * that came between them would find nothing to clear.
     */
    static synchronized boolean add(BlockingCall call, BooleanSupplier withdrawal) {
        if (!withdrawal.getAsBoolean()) {
            return false;
        }
        any = true;
        DEPTHS.merge(call.chain, call.depth, Math::min);
        if (call.depth > 1) {
            NESTED.put(new Nested(System.identityHashCode(call.link), call.id), call.chain);
        }
        forgetOldest(DEPTHS);
        forgetOldest(NESTED);
        return true;
    }

    /** The reply has come after all, so nothing is made inside that call any more. */
    static synchronized void answered(Link link, long id) {
        @Nullable Long chain = NESTED.remove(new Nested(System.identityHashCode(link), id));
        if (chain != null && DEPTHS.getOrDefault(chain, 1) > 1) {
            DEPTHS.remove(chain);
        }
    }

    static boolean surrounds(IncomingCall call) {
        if (!any) {
            return false;
        }
        synchronized (GivenUp.class) {
            return DEPTHS.getOrDefault(call.chain, Integer.MAX_VALUE) < call.depth;
        }
    }

    private static void forgetOldest(Map<?, ?> table) {
        if (table.size() > REMEMBERED) {
            table.remove(table.keySet().iterator().next());
        }
    }
}
