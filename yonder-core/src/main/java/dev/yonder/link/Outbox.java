package dev.yonder.link;

import dev.yonder.transport.Pipe;
import dev.yonder.wire.Frame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A link's unsent frames, in order. Whoever flushes first becomes the writer and sends everyone's, so that frames
 * share a write and nobody waits for a lock. If the pipe is full, a worker carries on.
 */
final class Outbox {
    /** With more than this unsent, new calls in either direction wait. */
    private static final long CONGESTED =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** A write is put off for others to share until this much is waiting, so that the peer can start meanwhile. */
    private static final long WORTH_A_WRITE = 2048;

    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(100);

    private final Link link;
    private final Pipe pipe;
    private final AtomicBoolean writing = new AtomicBoolean();

    /** The last parcel to be added. Each points to the one before it, so adding is one atomic step. */
    private final AtomicReference<Parcel> newest = new AtomicReference<>(new Parcel());

    // The rest is changed by the writer only.
    private final AtomicLong writtenBytes = new AtomicLong();
    private final Spinner spinner = new Spinner();

    /** The last parcel to be written whole. Those that the writer has seen since follow it. */
    private Parcel done = newest();

    /** Whether a write has failed. Part of a frame may be missing, so nothing may follow it. */
    private boolean broken;

    Outbox(Link link, Pipe pipe) {
        this.link = link;
        this.pipe = pipe;
    }

    /** Queues a frame whose arrays nobody will change. Somebody has to {@link #flush} it. */
    void add(Frame frame) {
        add(new Parcel(frame, null, null));
    }

    /** Like {@link #add(Frame)}; the writer runs {@code whenWritten} when the pipe has taken the last byte. */
    void add(Frame frame, Runnable whenWritten) {
        add(new Parcel(frame, null, whenWritten));
    }

    /**
     * Sends a frame that borrows the caller's arrays, and returns when they are free again: once they are written, or
     * copied because of an interrupt or because {@code patience} ran out. With no memory for that, it waits on until
     * {@code limit}.
     */
    void lend(Frame frame, Deadline patience, Deadline limit) {
        Parcel parcel = new Parcel(frame, Thread.currentThread(), null);
        add(parcel);
        if (writing.compareAndSet(false, true)) {
            write(parcel, patience);
        }
        if (awaitReturn(parcel, patience)) {
            return;
        }
        try {
            parcel.detach();
        } catch (OutOfMemoryError e) {
            if (!awaitReturn(parcel, limit)) {
                // At once, since the rest of the frame could now change.
                link.end("there was no memory to finish a frame that the peer was slow to read", false);
            }
        }
    }

    /** Sends a heartbeat, which leaves an idle link idle. */
    void ping() {
        append(new Parcel(Ping.FRAME, null, null));
        flush();
    }

    /** Sends what is queued, without blocking. */
    void flush() {
        if (unsentBytes() > 0 && writing.compareAndSet(false, true)) {
            write(null, Deadline.NEVER);
        }
    }

    /** Like {@link #flush}, for a sender who knows that another flush will follow soon. */
    void flushIfWorthIt() {
        if (unsentBytes() >= WORTH_A_WRITE) {
            flush();
        }
    }

    /** Like {@link #flush}, but may leave a system call to other callers who are about to send. */
    void flushOrLeaveToCrowd() {
        if (pipe.flushesCheaply() || !link.crowd.othersAreDue()) {
            flush();
        }
    }

    boolean isCongested() {
        return unsentBytes() > CONGESTED;
    }

    boolean isIdle() {
        return unsentBytes() == 0 && !writing.get();
    }

    long unsentBytes() {
        long written = writtenBytes.get();
        return newest().end - written;
    }

    long writtenBytes() {
        return writtenBytes.get();
    }

    private Parcel newest() {
        return Objects.requireNonNull(newest.get());
    }

    private void add(Parcel parcel) {
        append(parcel);
        link.heartbeat.stir();
    }

    private void append(Parcel parcel) {
        Parcel last;
        do {
            last = newest();
            parcel.previous = last;
            parcel.end = last.end + parcel.size;
        } while (!newest.compareAndSet(last, parcel));
    }

    /** The writer: the parcel that was added after this one, if any. */
    private @Nullable Parcel after(Parcel earlier) {
        if (earlier.next == null) {
            for (Parcel parcel = newest(), before; (before = parcel.previous) != null; parcel = before) {
                before.next = parcel;
                parcel.previous = null;
            }
        }
        return earlier.next;
    }

    /** The writer: sends until all is gone. It waits for room only while {@code own} is unwritten. */
    private void write(@Nullable Parcel own, Deadline patience) {
        try {
            do {
                while (!pump()) {
                    if (own == null || own.isReturned() || !keepsWaiting(patience) || !Strand.current().mayRead) {
                        Workers.run(this::writeInBackground);
                        return;
                    }
                    awaitRoom(patience);
                }
                writing.set(false);
            } while (unsentBytes() > 0 && writing.compareAndSet(false, true));
        } catch (StackOverflowError e) {
            link.overflowed = true;
            throw e;
        }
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
            while (!broken && !link.isClosed()) {
                Heap.awaitRoom();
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
            broken = true;
            link.writeFailed(e);
        } catch (StackOverflowError e) {
            link.overflowed = true;
            throw e;
        } catch (RuntimeException | VirtualMachineError e) {
            // Half a frame may be gone.
            broken = true;
            link.abort("writing a frame", e);
            try {
                pipe.flush();
            } catch (IOException closed) {
                // The pipe has its buffer back all the same.
            }
        }
        for (Parcel parcel; (parcel = after(done)) != null; done = parcel) {
            parcel.discard();
            done.next = null;
        }
        writtenBytes.set(done.end);
        return true;
    }

    private boolean fill(ByteBuffer room) {
        int start = room.position();
        // Storing each in the field would have the collector's barrier wait for every frame to reach memory.
        Parcel last = done;
        Parcel parcel;
        try {
            for (; (parcel = after(last)) != null && parcel.writeTo(room); last = parcel) {
                // An old object that points to young ones would keep them all through the next collection.
                last.next = null;
            }
        } finally {
            done = last;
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

    /** Returns whether the lender's arrays are free. */
    private boolean awaitReturn(Parcel parcel, Deadline patience) {
        while (!parcel.isReturned() && keepsWaiting(patience)) {
            LockSupport.parkNanos(link, Math.min(NAP, patience.remainingNanos()));
        }
        return parcel.isReturned() || link.isClosed();
    }

    private boolean keepsWaiting(Deadline patience) {
        return !link.isClosed() && !Thread.currentThread().isInterrupted() && !patience.hasPassed();
    }
}
