package dev.yonder.link;

import dev.yonder.transport.Pipe;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the link knows of one thread: the call it serves, the call it waits for, and how to wake it. */
final class Strand {
    private static final ThreadLocal<Strand> CURRENT = ThreadLocal.withInitial(Strand::new);

    final Thread thread = Thread.currentThread();

    /** A virtual thread neither spins nor sleeps in a selector, which would hold its carrier. */
    final boolean mayRead = !thread.getClass().getName().endsWith("VirtualThread");

    /** Nested calls that this thread is to run while it waits. */
    final Queue<Nested> mailbox = new ConcurrentLinkedQueue<>();

    /** The innermost call that this thread is serving. */
    @Nullable
    IncomingCall serving;

    /** The innermost call that this thread has made and not finished. Others read it only for diagnosis. */
    @Nullable
    BlockingCall waiting;

    /** The link that this worker reads. While it runs a task, it has put that baton down and will come back for it. */
    @Nullable
    Link reading;

    /** Whether more messages wait on {@link #reading}, so that what is sent there can share a write with theirs. */
    boolean corked;

    /** Limits every call that this thread makes. */
    Deadline deadline = Deadline.NEVER;

    // The thread sets one of these, looks once more for a reason to stay up, and sleeps. A waker gives the reason
    // first and reads these second, so one of the two always sees the other.
    volatile @Nullable Pipe asleepOn;
    volatile boolean parked;

    record Nested(BlockingCall waiter, IncomingCall call, Task task) {}

    private Strand() {}

    static Strand current() {
        return CURRENT.get();
    }

    /** Most calls have no deadline, and a store into a long-lived object costs a memory fence under G1. */
    void limit(Deadline next) {
        if (deadline != next) {
            deadline = next;
        }
    }

    void wake() {
        Pipe pipe = asleepOn;
        if (pipe != null) {
            pipe.wakeReader();
        } else if (parked) {
            LockSupport.unpark(thread);
        }
    }
}
