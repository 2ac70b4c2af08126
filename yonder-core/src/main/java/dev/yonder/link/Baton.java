package dev.yonder.link;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The right to read a link.
 *
 * <pre>
 * HELD     a thread is reading, or on its way to
 * LYING    put down by a thread that is likely to be back soon; the standby takes it if none is
 * RESTING  the shared selector watches the pipe
 * </pre>
 *
 * Anyone may take a baton that is not held. Only its holder changes it otherwise.
 */
final class Baton {
    private static final int HELD = 0;
    private static final int LYING = 1;
    private static final int RESTING = 2;

    private final AtomicInteger state = new AtomicInteger(HELD);
    private final Queue<BlockingCall> contenders = new ConcurrentLinkedQueue<>();

    /** Counts the times it was put down. Written by the holder, and published by the state. */
    private int turns;

    boolean take() {
        int seen;
        do {
            seen = state.get();
        } while (seen != HELD && !state.compareAndSet(seen, HELD));
        return seen != HELD;
    }

    boolean takeIfResting() {
        return state.compareAndSet(RESTING, HELD);
    }

    boolean takeIfLying() {
        return state.compareAndSet(LYING, HELD);
    }

    boolean isHeld() {
        return state.get() == HELD;
    }

    boolean isLying() {
        return state.get() == LYING;
    }

    boolean isResting() {
        return state.get() == RESTING;
    }

    int turns() {
        return turns;
    }

    /** Holder: lets it lie, and returns whether it has woken a caller that wants it. */
    boolean putDown() {
        turns++;
        state.set(LYING);
        return wakeContender();
    }

    /** Holder: leaves it to the shared selector, and wakes a caller that wants it. */
    void rest() {
        state.set(RESTING);
        wakeContender();
    }

    boolean hasContenders() {
        return !contenders.isEmpty();
    }

    void contend(BlockingCall call) {
        if (!call.contending) {
            call.contending = true;
            contenders.add(call);
        }
    }

    void withdraw(BlockingCall call) {
        if (call.contending) {
            call.contending = false;
            contenders.remove(call);
        }
    }

    @CanIgnoreReturnValue
    private boolean wakeContender() {
        for (BlockingCall next = contenders.poll(); next != null; next = contenders.poll()) {
            next.contending = false;
            if (!next.isDue() && !next.hasEnded()) {
                next.strand.wake();
                return true;
            }
        }
        return false;
    }
}
