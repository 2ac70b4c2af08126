package dev.yonder.link;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The waiting of a thread that runs a queue of calls of its own. While one link supplies them all, the thread reads
 * that link itself, which saves a hand-over on each call.
 */
public abstract class Resident {
    final Strand strand = Strand.current();

    /** To be called on the thread that will wait. */
    protected Resident() {}

    /** Whether the thread has work. Whoever makes that so then calls {@link #wake}. */
    protected abstract boolean isDue();

    /** Whether the link's requests are, for now, the thread's only work, and all of them are. */
    protected abstract boolean wants(Link link);

    /** Returns once there is work; {@code latest} is the link that brought the last. */
    public final void await(@Nullable Link latest) {
        if (latest != null && !isDue() && wants(latest)) {
            latest.reader.readFor(this);
        }
        strand.parked = true;
        while (!isDue()) {
            LockSupport.park(this);
            // Nobody waits here for an interrupt, and one would end every later sleep at once.
            Thread.interrupted();
        }
        strand.parked = false;
    }

    /** Any thread: ends the wait. */
    public final void wake() {
        strand.wake();
    }
}
