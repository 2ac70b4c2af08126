package dev.yonder.link.calls;

import dev.yonder.api.YonderException;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Reply;
import org.jspecify.annotations.Nullable;

/** A request that awaits its reply. Whoever removes it from {@link OutgoingCalls} decides how it ends. */
public sealed interface OutgoingCall permits BlockingCall, AsyncCall {
    long id();

    /** The link that it went out on. */
    Sender sender();

    /** Whether it depends on another thread to read its reply. */
    boolean isUnattended();

    /** Ends the call with {@code reply}. Returns what is left to do once the read token is released. */
    @Nullable
    Work complete(Reply reply);

    /** Ends the call without a reply. Never blocks. */
    void fail(YonderException reason);
}
