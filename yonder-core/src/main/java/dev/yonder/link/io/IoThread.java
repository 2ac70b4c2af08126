package dev.yonder.link.io;

import dev.yonder.concurrent.Threads;
import dev.yonder.transport.Pipe;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What reading and writing know of one thread: which link it reads, and how to wake it. */
public final class IoThread {
    private static final ThreadLocal<IoThread> CURRENT = ThreadLocal.withInitial(IoThread::new);

    public final Thread thread = Thread.currentThread();

    /** A virtual thread neither spins nor sleeps in a selector, which would hold its carrier. */
    public final boolean mayRead = !Threads.isVirtual(thread);

    /** The link whose message this thread is working on. It has released that read token, and will come back for it. */
    @Nullable
    LinkReader reading;

    /** Whether more messages wait on {@link #reading}, so that what is sent there can share a write with their answers. */
    boolean corked;

    // The thread sets one of these, looks once more for a reason to stay up, and sleeps. A waker gives the reason
    // first and reads these second, so one of the two always sees the other.
    volatile @Nullable Pipe asleepOn;
    volatile boolean parked;

    private IoThread() {}

    public static IoThread current() {
        return CURRENT.get();
    }

    /** Any thread: ends this one's sleep, after giving it something to do. */
    public void wake() {
        Pipe pipe = asleepOn;
        if (pipe != null) {
            pipe.wakeReader();
        } else if (parked) {
            LockSupport.unpark(thread);
        }
    }

    /** Sleeps until {@link #wake}, an interrupt or the time is up, unless {@code isDue} already holds. */
    public void park(BooleanSupplier isDue, long nanos) {
        parked = true;
        if (!isDue.getAsBoolean()) {
            LockSupport.parkNanos(this, nanos);
        }
        parked = false;
    }

    /** Sends what this thread has held back for a shared write, since it is about to wait. */
    public void uncork() {
        if (corked && reading != null) {
            reading.flush();
        }
    }
}
