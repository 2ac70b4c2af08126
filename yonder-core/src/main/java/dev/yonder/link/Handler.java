package dev.yonder.link;

import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.wire.Dialect;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives meaning to one link's messages. Except for {@link #onClose}, its methods are called in arrival order by the
 * thread that is reading, so they never block or run user code: they return that as work. An exception from them
 * means that the message was malformed, and closes the link.
 */
public interface Handler {
    /** Returns the dialect to use with a Yonder peer: {@code base}, plus any tags of this handler. */
    default Dialect extend(Dialect base) {
        return base;
    }

    /** Whether a peer must open with {@code hello}. One that need not, and does not, counts as stock UniEnv. */
    default boolean needsHello() {
        return true;
    }

    /** Answers a {@code hello} that the link has accepted with {@code answer}, to which it adds its own fields. */
    default void onHello(IncomingCall call, Map<String, @Nullable Object> answer) {
        call.run(() -> call.reply(answer, null));
    }

    /** Takes any other request, which it must answer exactly once. */
    @Nullable
    Work onRequest(IncomingCall call);

    /** Sees a reply's fourth item before the caller does, and also if the caller has given up. */
    default void onExtra(Object extra) {}

    /** Takes {@code [resource, 2, payload]}. */
    default @Nullable Work onEvent(String resource, List<?> payload) {
        return null;
    }

    /** Takes {@code [name, 3, value]}. Unknown notices are ignored, so that newer peers can add some. */
    default void onNotice(String name, @Nullable Object value) {}

    /** Called once, on any thread, after the link has ended. It must not block. */
    void onClose(String reason);

    /** Whether nothing is on its way that closing should give its grace period. Must not block. */
    default boolean isSettled() {
        return true;
    }
}
