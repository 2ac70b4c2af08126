package dev.yonder.link.calls;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/**
 * Bytes that an endpoint holds on its peers' account. While some are left, anyone may take more. Once they are used up,
 * a peer may still take its part of a further quarter, so that the one who used them up is the one who is refused.
 */
public final class Quota {
    private final long limit;
    private final IntSupplier peers;
    private final AtomicLong total = new AtomicLong();

    public Quota(long limit, IntSupplier peers) {
        this.limit = limit;
        this.peers = peers;
    }

    public long limit() {
        return limit;
    }

    public boolean isUsedUp() {
        return total.get() >= limit;
    }

    /** Whether one peer may come to hold {@code bytes} in all. */
    public boolean allows(long bytes) {
        return !isUsedUp() || bytes <= limit / 4 / Math.max(1, peers.getAsInt());
    }

    /** Takes bytes, or gives them back if the number is negative. */
    public void add(long bytes) {
        total.addAndGet(bytes);
    }
}
