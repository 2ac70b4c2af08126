package dev.yonder.dispatch;

import dev.yonder.link.IncomingCall;

/** A call that is ready to run. {@link #run} answers it, never throws, and is called at most once. */
public interface Job extends Runnable {
    IncomingCall call();

    /** Names the method, for messages. */
    String name();

    /** The method's record of how long it takes. */
    Pace pace();

    boolean returnsFuture();

    /** Whether the target is made for concurrent use, and so needs no guard. */
    boolean isThreadSafe();
}
