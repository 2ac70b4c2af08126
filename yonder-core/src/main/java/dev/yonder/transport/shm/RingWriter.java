package dev.yonder.transport.shm;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The producing end of a ring. It trusts only its own copies of the indices, and touches only memory that is reserved.
 * If no more can be, it waits at the end of what it has until the ring is empty, and starts over.
 */
final class RingWriter {
    /** A large frame is published in pieces, so that the reader copies one out while the next goes in. */
    private static final int MAX_WINDOW = 32 << 10;

    /** How often to see whether the ring is empty and can start over, which keeps small traffic on a few pages. */
    private static final int REWIND_INTERVAL = 8 << 10;

    private final Ring ring;
    private final Ring.Check check;
    private final Memory memory;
    private final Runnable wakeReader;
    private final ByteBuffer window;

    /** Where in the window {@link #tail} lies. */
    private int tailOffset;

    /** How many bytes from the ring's start have memory behind them. The stream wraps around only once all do. */
    private int reserved = Ring.FIRST_RESERVED;

    private long tail;
    private long knownHead;
    private long origin;
    private long nextRewind = REWIND_INTERVAL;
    private long answeredTicket;

    /** Puts memory behind a range of the ring that has never been used, and returns whether there was any. */
    interface Memory {
        boolean reserve(int from, int to);
    }

    RingWriter(Ring ring, Ring.Check check, Memory memory, Runnable wakeReader) {
        this.ring = ring;
        this.check = check;
        this.memory = memory;
        this.wakeReader = wakeReader;
        this.window = ring.newWindow();
    }

    ByteBuffer writable() throws IOException {
        if (window.position() != tailOffset) {
            return window;
        }
        if (tail >= nextRewind) {
            nextRewind = tail + REWIND_INTERVAL;
            loadRoom();
            rewindIfEmpty();
        }
        Ring.aim(window, tail - origin, Math.min(knownRoom(), MAX_WINDOW));
        tailOffset = window.position();
        return window;
    }

    /** Publishes what was put, and returns whether there is room for more. */
    boolean flush() throws IOException {
        int written = window.position() - tailOffset;
        if (written > 0) {
            check.verify(tailOffset, window.position());
            tail += written;
            tailOffset += written;
            ring.set(Ring.TAIL, tail);
            long ticket = ring.get(Ring.READER_TICKET);
            if (ticket != Ring.AWAKE && ticket != answeredTicket) {
                answeredTicket = ticket;
                wakeReader.run();
            }
        }
        return knownRoom() >= (reserved == Ring.CAPACITY ? MAX_WINDOW : 1) || loadRoom() > 0;
    }

    int loadRoom() throws IOException {
        knownHead = ring.index(Ring.HEAD, knownHead, tail);
        if (reserved < Ring.CAPACITY
                && knownRoom() == 0
                && !rewindIfEmpty()
                && memory.reserve(reserved, 2 * reserved)) {
            reserved *= 2;
        }
        return knownRoom();
    }

    private boolean rewindIfEmpty() {
        if (knownHead != tail) {
            return false;
        }
        origin = tail;
        ring.set(Ring.ORIGIN, origin);
        return true;
    }

    private int knownRoom() {
        return reserved - (int) (tail - (reserved == Ring.CAPACITY ? knownHead : origin));
    }
}
