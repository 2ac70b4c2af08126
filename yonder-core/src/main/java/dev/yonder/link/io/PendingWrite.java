package dev.yonder.link.io;

import dev.yonder.wire.Frame;
import dev.yonder.wire.FrameCursor;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A frame in the outbox, and its link in that queue. Its lock keeps the writer from arrays that are being detached. */
final class PendingWrite {
    final long size;

    /** How many bytes the link will have sent with this one's last. Set before it is queued. */
    long end;

    /** The one before it, until the writer has taken that one. */
    @Nullable
    PendingWrite previous;

    /** The writer's own. */
    @Nullable
    PendingWrite next;

    private final @Nullable Thread lender;
    private final @Nullable Runnable whenWritten;
    private @Nullable Frame frame;

    /** Takes the frame's place if that cannot be written in one piece. */
    private @Nullable FrameCursor cursor;

    private volatile boolean returned;

    /** The one that an empty queue starts with. */
    PendingWrite() {
        this.size = 0;
        this.lender = null;
        this.whenWritten = null;
    }

    /** {@code lender} waits for the arrays that the frame borrows. */
    PendingWrite(Frame frame, @Nullable Thread lender, @Nullable Runnable whenWritten) {
        this.size = frame.size();
        this.frame = frame;
        this.lender = lender;
        this.whenWritten = whenWritten;
    }

    /** Whether the lender's arrays are free: all written, or never to be. */
    boolean isReturned() {
        return returned;
    }

    /** Copies what fits, and returns whether that was all. */
    boolean writeTo(ByteBuffer room) {
        if (lender == null) {
            return write(room);
        }
        synchronized (this) {
            returned = write(room);
        }
        if (returned && lender != Thread.currentThread()) {
            LockSupport.unpark(lender);
        }
        return returned;
    }

    synchronized void detach() {
        FrameCursor rest = cursor();
        if (rest != null) {
            rest.detach();
        }
    }

    /** The queue keeps its last entry, which must not keep the frame. */
    synchronized void discard() {
        frame = null;
        cursor = null;
        returned = true;
        LockSupport.unpark(lender);
    }

    private boolean write(ByteBuffer room) {
        if (frame != null && size <= room.remaining()) {
            frame.writeTo(room);
            frame = null;
        } else {
            FrameCursor rest = cursor();
            if (rest != null && !rest.writeTo(room)) {
                return false;
            }
            cursor = null;
        }
        if (whenWritten != null) {
            whenWritten.run();
        }
        return true;
    }

    private @Nullable FrameCursor cursor() {
        if (frame != null) {
            cursor = frame.cursor();
            frame = null;
        }
        return cursor;
    }
}
