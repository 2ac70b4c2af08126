package dev.yonder.wire;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory that any number of {@link FrameReader}s hold for frames that have not fully arrived, so that slow
 * or stalled peers cannot fill the heap together. Errors call it {@code maxUnfinishedBytes}. It is thread-safe.
 */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    /** Creates a budget of this many bytes. */
    public MemoryBudget(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("maxUnfinishedBytes must not be negative, but is " + bytes);
        }
        this.limit = bytes;
    }

    /** Returns a new budget that counts but never refuses. */
    public static MemoryBudget unlimited() {
        return new MemoryBudget(Long.MAX_VALUE);
    }

    /** Returns the bytes that unfinished frames hold now. */
    public long used() {
        return used.get();
    }

    boolean isMostlyFree() {
        return used.get() <= limit / 8;
    }

    void take(long bytes) throws NoRoomException {
        long before;
        do {
            before = used.get();
            if (bytes > limit - before) {
                throw new NoRoomException(bytes + " more bytes, with " + before + " held by unfinished frames, is above"
                        + " maxUnfinishedBytes (" + limit + "); raise it, or send less at once");
            }
        } while (!used.compareAndSet(before, before + bytes));
    }

    void giveBack(long bytes) {
        used.addAndGet(-bytes);
    }

    /** The budget or the heap refuses an allocation. */
    static final class NoRoomException extends Exception {
        NoRoomException(String reason) {
            super(reason, null, false, false);
        }
    }
}
