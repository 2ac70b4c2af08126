package dev.yonder.transport;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The producing end of a ring. It trusts only its own copies of the indices. */
final class RingWriter {
    /** A large frame is published in pieces, so that the reader copies one out while the next goes in. */
    private static final int MAX_WINDOW = 32 << 10;

    /** How often to see whether the ring is empty and can start over, which keeps small traffic on a few pages. */
    private static final int REWIND_INTERVAL = 8 << 10;

    private final Ring ring;
    private final Runnable wakeReader;
    private final ByteBuffer window;

    /** Where in the window {@link #tail} lies. */
    private int tailOffset;

    private long tail;
    private long knownHead;
    private long origin;
    private long nextRewind = REWIND_INTERVAL;
    private long answeredTicket;

    RingWriter(Ring ring, Runnable wakeReader) {
        this.ring = ring;
        this.wakeReader = wakeReader;
        this.window = ring.newWindow();
    }

    ByteBuffer writable() throws IOException {
        if (window.position() != tailOffset) {
            return window;
        }
        if (tail >= nextRewind) {
            nextRewind = tail + REWIND_INTERVAL;
            if (loadRoom() == Ring.CAPACITY) {
                origin = tail;
                ring.set(Ring.ORIGIN, origin);
            }
        }
        Ring.aim(window, tail - origin, Math.min(knownRoom(), MAX_WINDOW));
        tailOffset = window.position();
        return window;
    }

    /** Publishes what was put, and returns whether there is room for more. */
    boolean flush() throws IOException {
        int written = window.position() - tailOffset;
        if (written > 0) {
            tail += written;
            tailOffset += written;
            ring.set(Ring.TAIL, tail);
            long ticket = ring.get(Ring.READER_TICKET);
            if (ticket != Ring.AWAKE && ticket != answeredTicket) {
                answeredTicket = ticket;
                wakeReader.run();
            }
        }
        return knownRoom() >= MAX_WINDOW || loadRoom() > 0;
    }

    int loadRoom() throws IOException {
        knownHead = ring.index(Ring.HEAD, knownHead, tail);
        return knownRoom();
    }

    private int knownRoom() {
        return Ring.CAPACITY - (int) (tail - knownHead);
    }
}
