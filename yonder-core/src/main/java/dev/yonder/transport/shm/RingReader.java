package dev.yonder.transport.shm;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The consuming end of a ring. It trusts only its own copies of the indices. */
final class RingReader {
    /** Room goes back to the writer a window at a time. */
    private static final int MAX_WINDOW = 64 << 10;

    private final Ring ring;
    private final Ring.Check check;
    private final Runnable wakeWriter;
    private final ByteBuffer window;

    /** Where in the window {@link #head} lies. */
    private int headOffset;

    /** How far in the window the consumed bytes have been verified. */
    private int verifiedOffset;

    private long head;
    private long knownTail;
    private long origin;
    private long answeredTicket;

    RingReader(Ring ring, Ring.Check check, Runnable wakeWriter) {
        this.ring = ring;
        this.check = check;
        this.wakeWriter = wakeWriter;
        this.window = ring.newWindow();
    }

    ByteBuffer readable() throws IOException {
        if (window.hasRemaining()) {
            return window;
        }
        verifyConsumed();
        giveBackConsumed();
        if (head == knownTail) {
            knownTail = ring.index(Ring.TAIL, head, head + Ring.CAPACITY);
            if (head == knownTail) {
                return window;
            }
            origin = ring.get(Ring.ORIGIN);
        }
        Ring.aim(window, head - origin, (int) Math.min(knownTail - head, MAX_WINDOW));
        headOffset = window.position();
        verifiedOffset = headOffset;
        return window;
    }

    void verifyConsumed() throws IOException {
        if (window.position() != verifiedOffset) {
            check.verify(verifiedOffset, window.position());
            verifiedOffset = window.position();
        }
    }

    /** Does not touch the shared memory. */
    boolean hasBuffered() {
        return head + window.position() - headOffset < knownTail;
    }

    /** The stream's position as of the last {@link #giveBackConsumed}. */
    long head() {
        return head;
    }

    void giveBackConsumed() {
        int consumed = window.position() - headOffset;
        if (consumed == 0) {
            return;
        }
        head += consumed;
        headOffset += consumed;
        ring.set(Ring.HEAD, head);
        // Waking the writer for less would have two processes on one core take turns at every window.
        if (knownTail - head <= Ring.CAPACITY / 2) {
            long ticket = ring.get(Ring.WRITER_TICKET);
            if (ticket != Ring.AWAKE && ticket != answeredTicket) {
                answeredTicket = ticket;
                wakeWriter.run();
            }
        }
    }
}
