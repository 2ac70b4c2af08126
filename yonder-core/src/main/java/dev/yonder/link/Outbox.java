package dev.yonder.link;

import dev.yonder.transport.Pipe;
import dev.yonder.wire.Frame;
import dev.yonder.wire.FrameCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A link's unsent frames, in order. Whoever flushes first becomes the writer and sends everyone's, so that frames
 * share a write and nobody waits for a lock. If the pipe is full, a worker carries on.
 */
final class Outbox {
    /** With more than this unsent, new calls in either direction wait. */
    private static final long CONGESTED = 32 << 20;

    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(100);

    private final Link link;
    private final Pipe pipe;
    private final Queue<Parcel> queue = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean writing = new AtomicBoolean();
    private final AtomicLong queuedBytes = new AtomicLong();

    /** Changed by the writer only, like the spinner. */
    private final AtomicLong writtenBytes = new AtomicLong();

    private final Spinner spinner = new Spinner();

    /** A frame on its way. Its lock keeps the writer from the sender's arrays while those are being detached. */
    private static final class Parcel {
        final FrameCursor cursor;
        final @Nullable Thread lender;
        volatile boolean written;

        @Nullable
        Runnable whenWritten;

        Parcel(Frame frame, @Nullable Thread lender) {
            this.cursor = frame.cursor();
            this.lender = lender;
        }

        boolean writeTo(ByteBuffer room) {
            if (lender == null) {
                return cursor.writeTo(room);
            }
            synchronized (this) {
                written = cursor.writeTo(room);
            }
            if (written && lender != Thread.currentThread()) {
                LockSupport.unpark(lender);
            }
            return written;
        }

        synchronized void detach() {
            cursor.detach();
        }
    }

    Outbox(Link link, Pipe pipe) {
        this.link = link;
        this.pipe = pipe;
    }

    /** Queues a frame whose arrays nobody will change. Somebody has to {@link #flush} it. */
    void add(Frame frame) {
        add(new Parcel(frame, null), frame.size());
    }

    /** Like {@link #add(Frame)}; the writer runs {@code whenWritten} when the pipe has taken the last byte. */
    void add(Frame frame, Runnable whenWritten) {
        Parcel parcel = new Parcel(frame, null);
        parcel.whenWritten = whenWritten;
        add(parcel, frame.size());
    }

    /**
     * Sends a frame that borrows the caller's arrays, and returns when they are free again: once they are written, or
     * copied because of an interrupt or because {@code patience} ran out.
     */
    void lend(Frame frame, Deadline patience) {
        Parcel parcel = new Parcel(frame, Thread.currentThread());
        add(parcel, frame.size());
        if (writing.compareAndSet(false, true)) {
            write(parcel, patience);
        }
        while (!parcel.written && keepsWaiting(patience)) {
            LockSupport.parkNanos(link, Math.min(NAP, patience.remainingNanos()));
        }
        if (!parcel.written && !link.isClosed()) {
            try {
                parcel.detach();
            } catch (OutOfMemoryError e) {
                link.abort("there was no memory to finish a frame that the peer was slow to read");
            }
        }
    }

    /** Sends what is queued, without blocking. */
    void flush() {
        if (!queue.isEmpty() && writing.compareAndSet(false, true)) {
            write(null, Deadline.NEVER);
        }
    }

    boolean isCongested() {
        return unsentBytes() > CONGESTED;
    }

    boolean isIdle() {
        return queue.isEmpty() && !writing.get();
    }

    long unsentBytes() {
        return queuedBytes.get() - writtenBytes.get();
    }

    long writtenBytes() {
        return writtenBytes.get();
    }

    private void add(Parcel parcel, long size) {
        queuedBytes.addAndGet(size);
        queue.add(parcel);
    }

    /** The writer: sends until all is gone. It waits for room only while {@code own} is unwritten. */
    private void write(@Nullable Parcel own, Deadline patience) {
        do {
            while (!pump()) {
                if (own == null || own.written || !keepsWaiting(patience) || !Strand.current().mayRead) {
                    Workers.run(this::writeInBackground);
                    return;
                }
                awaitRoom(patience);
            }
            writing.set(false);
        } while (!queue.isEmpty() && writing.compareAndSet(false, true));
    }

    private void writeInBackground() {
        while (!pump()) {
            awaitRoom(Deadline.NEVER);
        }
        writing.set(false);
        flush();
    }

    /** Moves queued bytes into the pipe. Returns false if the pipe filled up first. */
    private boolean pump() {
        try {
            while (!link.isClosed()) {
                boolean emptied = fill(pipe.writable());
                if (!pipe.flush()) {
                    return false;
                }
                spinner.arrived();
                if (emptied) {
                    return true;
                }
            }
        } catch (IOException e) {
            link.writeFailed(e);
        } catch (RuntimeException | VirtualMachineError e) {
            // Half a frame may be gone.
            link.abort("writing a frame failed: " + e);
            try {
                pipe.flush();
            } catch (IOException closed) {
                // The pipe has its buffer back all the same.
            }
        }
        queue.clear();
        return true;
    }

    private boolean fill(ByteBuffer room) {
        int start = room.position();
        Parcel parcel;
        while ((parcel = queue.peek()) != null && parcel.writeTo(room)) {
            queue.remove();
            if (parcel.whenWritten != null) {
                parcel.whenWritten.run();
            }
        }
        writtenBytes.setRelease(writtenBytes.getPlain() + room.position() - start);
        return parcel == null;
    }

    private void awaitRoom(Deadline patience) {
        if (spinner.spin()) {
            return;
        }
        try {
            pipe.awaitWritable(Math.min(NAP, patience.remainingNanos()));
        } catch (IOException e) {
            link.lost(e);
        }
    }

    private boolean keepsWaiting(Deadline patience) {
        return !link.isClosed() && !Thread.currentThread().isInterrupted() && !patience.hasPassed();
    }
}
