package dev.yonder.link.calls;

import dev.yonder.link.io.IoThread;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that one thread is inside: the one that it serves, and the one that it waits for. */
final class ThreadContext {
    private static final ThreadLocal<ThreadContext> CURRENT = ThreadLocal.withInitial(ThreadContext::new);

    final IoThread io = IoThread.current();

    /** Nested calls that this thread is to run while it waits. */
    final Queue<Nested> mailbox = new ConcurrentLinkedQueue<>();

    /** The innermost call that this thread is serving. */
    @Nullable
    IncomingCall serving;

    /** The innermost call that this thread has made and not finished. Others read it only for diagnosis. */
    @Nullable
    BlockingCall waiting;

    record Nested(BlockingCall waiter, IncomingCall call, Runnable work) {}

    private ThreadContext() {}

    static ThreadContext current() {
        return CURRENT.get();
    }
}
