package dev.yonder.observe;

import dev.yonder.link.calls.IncomingCall;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The metadata that a thread sends, and that which it was sent. The second is never passed on unasked. */
public final class Metadata {
    private static final ThreadLocal<@Nullable Map<String, String>> OUTGOING = new ThreadLocal<>();

    /** Spares programs that never set any the thread-local. A thread always sees its own write. */
    private static boolean everSet;

    private Metadata() {}

    /** What goes with the calls that this thread makes now. */
    public static Map<String, String> outgoing() {
        Map<String, String> set = everSet ? OUTGOING.get() : null;
        return set == null ? Map.of() : set;
    }

    /** What came with the innermost call that this thread is serving. */
    public static Map<String, String> incoming() {
        IncomingCall call = IncomingCall.current();
        return call == null
                ? Map.of()
                : Collections.unmodifiableMap(call.request().metadata());
    }

    public static <T extends @Nullable Object> T with(Map<String, String> more, Supplier<T> calls) {
        Map<String, String> outer = outgoing();
        Map<String, String> inner = new HashMap<>(outer);
        inner.putAll(more);
        everSet = true;
        OUTGOING.set(Map.copyOf(inner));
        try {
            return calls.get();
        } finally {
            OUTGOING.set(outer);
        }
    }
}
