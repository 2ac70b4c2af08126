package dev.yonder.link.calls;

import dev.yonder.link.io.IoThread;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The calls that one thread is inside: the one that it serves, and the one that it waits for. */
public final class ThreadContext {
    private static final ThreadLocal<ThreadContext> CURRENT = ThreadLocal.withInitial(ThreadContext::new);

    public final IoThread io = IoThread.current();

    final CallingThread identity = new CallingThread();

    /** Nested calls that this thread is to run while it waits. */
    private final Queue<Nested> mailbox = new ConcurrentLinkedQueue<>();

    /** The mailbox of a wait that begins now. A posted call has one of its own, so that later ones do not run inside it. */
    Queue<Nested> currentMailbox = mailbox;

    /** The innermost call that this thread is serving. */
    @Nullable
    IncomingCall serving;

    /** The innermost call that this thread has made and not finished. */
    @Nullable
    BlockingCall waiting;

    /** With no {@code waiter}, it runs in whichever wait the thread is in, or else when it next looks. */
    record Nested(@Nullable BlockingCall waiter, IncomingCall call, Runnable work) {}

    private ThreadContext() {}

    public static ThreadContext current() {
        return CURRENT.get();
    }

    /**
     * Any thread: whether this one is waiting for a reply while it serves a blocking call. That call's sender is waiting
     * too, so it can only have sent a further request from inside a callback. The fields were set before that callback
     * was sent, which is why they can be read here without a lock.
     */
    public boolean isCallingBack() {
        IncomingCall outermost = waiting == null ? null : serving;
        for (IncomingCall outer = outermost; outer != null; outer = outer.outerOnThread) {
            outermost = outer;
        }
        return outermost != null && outermost.isBlocking() && !outermost.wasAbandoned();
    }

    /** Any thread: has this one run {@code work} before its wait returns, or else in {@link #runPosted}. */
    public void post(IncomingCall call, Runnable work) {
        mailbox.add(new Nested(null, call, work));
        io.wake();
    }

    public boolean hasPosted() {
        return !mailbox.isEmpty();
    }

    /** The thread itself. */
    public void runPosted() {
        for (Nested nested; (nested = currentMailbox.peek()) != null && nested.waiter == null; ) {
            run(currentMailbox.remove());
        }
    }

    void run(Nested nested) {
        Queue<Nested> outer = currentMailbox;
        if (nested.waiter != null) {
            nested.work.run();
            return;
        }
        currentMailbox = new ConcurrentLinkedQueue<>();
        try {
            nested.work.run();
        } finally {
            currentMailbox = outer;
        }
    }
}
