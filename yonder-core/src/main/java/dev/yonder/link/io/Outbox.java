package dev.yonder.link.io;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.IdleStrategy;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.protocol.Ping;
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
public final class Outbox {
    /** With more than this unsent, new calls in either direction wait. */
    private static final long CONGESTED =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** A write is put off for others to share until this much is waiting, so that the peer can start meanwhile. */
    private static final long WORTH_A_WRITE = 2048;

    /** After a failed write, the reader gets this long to find what the peer said last. */
    public static final long FINAL_READ_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(100);

    private final Lifecycle lifecycle;
    private final Traffic traffic;
    private final Pipe pipe;
    private final AtomicBoolean writing = new AtomicBoolean();

    /** The last write to be added. Each points to the one before it, so adding is one atomic step. */
    private final AtomicReference<PendingWrite> newest = new AtomicReference<>(new PendingWrite());

    // The rest is changed by the writer only.
    private final AtomicLong writtenBytes = new AtomicLong();
    private final IdleStrategy idle = new IdleStrategy();

    /** The last write to be written whole. Those that the writer has seen since follow it. */
    private PendingWrite done = newest();

    /** Whether a write has failed. Part of a frame may be missing, so nothing may follow it. */
    private boolean broken;

    public Outbox(Pipe pipe, Lifecycle lifecycle, Traffic traffic) {
        this.lifecycle = lifecycle;
        this.traffic = traffic;
        this.pipe = pipe;
    }

    /** Queues a frame whose arrays nobody will change. Somebody has to {@link #flush} it. */
    public void add(Frame frame) {
        add(new PendingWrite(frame, null, null));
    }

    /** Like {@link #add(Frame)}; the writer runs {@code whenWritten} when the pipe has taken the last byte. */
    public void add(Frame frame, Runnable whenWritten) {
        add(new PendingWrite(frame, null, whenWritten));
    }

    /**
     * Queues a frame. If it borrows the caller's arrays, this returns when they are free again: once they are written, or
     * copied because of an interrupt or because {@code patience} ran out. With no memory for that, it waits on until
     * {@code limit}.
     */
    public void send(Frame frame, Deadline patience, Deadline limit) {
        if (!frame.borrows()) {
            add(frame);
            return;
        }
        PendingWrite write = new PendingWrite(frame, Thread.currentThread(), null);
        add(write);
        if (writing.compareAndSet(false, true)) {
            drain(write, patience);
        }
        if (awaitReturn(write, patience)) {
            return;
        }
        try {
            write.detach();
        } catch (OutOfMemoryError e) {
            if (!awaitReturn(write, limit)) {
                // At once, since the rest of the frame could now change.
                lifecycle.lost(new IOException("there was no memory to finish a frame that the peer was slow to read"));
            }
        }
    }

    /** Sends a heartbeat, which leaves an idle link idle. */
    public void ping() {
        append(new PendingWrite(Ping.FRAME, null, null));
        flush();
    }

    /** Sends what is queued, without blocking. */
    public void flush() {
        if (unsentBytes() > 0 && writing.compareAndSet(false, true)) {
            drain(null, Deadline.NEVER);
        }
    }

    /** Like {@link #flush}, for a sender who knows that another flush will follow soon. */
    public void flushIfWorthIt() {
        if (unsentBytes() >= WORTH_A_WRITE) {
            flush();
        }
    }

    public boolean isCongested() {
        return unsentBytes() > CONGESTED;
    }

    public boolean isIdle() {
        return unsentBytes() == 0 && !writing.get();
    }

    public long unsentBytes() {
        long written = writtenBytes.get();
        return newest().end - written;
    }

    public long writtenBytes() {
        return writtenBytes.get();
    }

    private PendingWrite newest() {
        return Objects.requireNonNull(newest.get());
    }

    private void add(PendingWrite write) {
        append(write);
        traffic.noteUsed();
    }

    private void append(PendingWrite write) {
        PendingWrite last;
        do {
            last = newest();
            write.previous = last;
            write.end = last.end + write.size;
        } while (!newest.compareAndSet(last, write));
    }

    /** The writer: the write that was added after this one, if any. */
    private @Nullable PendingWrite after(PendingWrite earlier) {
        if (earlier.next == null) {
            for (PendingWrite write = newest(), before; (before = write.previous) != null; write = before) {
                before.next = write;
                write.previous = null;
            }
        }
        return earlier.next;
    }

    /** The writer: sends until all is gone. It waits for room only while {@code own} is unwritten. */
    private void drain(@Nullable PendingWrite own, Deadline patience) {
        try {
            do {
                while (!pump()) {
                    if (own == null || own.isReturned() || !keepsWaiting(patience) || !IoThread.current().mayRead) {
                        Workers.run(this::writeInBackground);
                        return;
                    }
                    awaitRoom(patience);
                }
                writing.set(false);
            } while (unsentBytes() > 0 && writing.compareAndSet(false, true));
        } catch (StackOverflowError e) {
            lifecycle.overflowed = true;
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
            while (!broken && !lifecycle.isClosed()) {
                Heap.awaitRoom();
                boolean emptied = fill(pipe.writable());
                if (!pipe.flush()) {
                    return false;
                }
                idle.reset();
                if (emptied) {
                    return true;
                }
            }
        } catch (IOException e) {
            broken = true;
            Timer.after(FINAL_READ_NANOS, () -> lifecycle.lost(e));
        } catch (StackOverflowError e) {
            lifecycle.overflowed = true;
            throw e;
        } catch (RuntimeException | VirtualMachineError e) {
            // Half a frame may be gone.
            broken = true;
            lifecycle.abort("writing a frame", e);
            try {
                pipe.flush();
            } catch (IOException closed) {
                // The pipe has its buffer back all the same.
            }
        }
        for (PendingWrite write; (write = after(done)) != null; done = write) {
            write.discard();
            done.next = null;
        }
        writtenBytes.set(done.end);
        return true;
    }

    private boolean fill(ByteBuffer room) {
        int start = room.position();
        // Storing each in the field would have the collector's barrier wait for every frame to reach memory.
        PendingWrite last = done;
        PendingWrite write;
        try {
            for (; (write = after(last)) != null && write.writeTo(room); last = write) {
                // An old object that points to young ones would keep them all through the next collection.
                last.next = null;
            }
        } finally {
            done = last;
        }
        writtenBytes.setRelease(writtenBytes.getPlain() + room.position() - start);
        return write == null;
    }

    private void awaitRoom(Deadline patience) {
        if (idle.spin()) {
            return;
        }
        try {
            pipe.awaitWritable(Math.min(NAP, patience.remainingNanos()));
        } catch (IOException e) {
            lifecycle.lost(e);
        }
    }

    /** Returns whether the lender's arrays are free. */
    private boolean awaitReturn(PendingWrite write, Deadline patience) {
        while (!write.isReturned() && keepsWaiting(patience)) {
            LockSupport.parkNanos(this, Math.min(NAP, patience.remainingNanos()));
        }
        return write.isReturned() || lifecycle.isClosed();
    }

    private boolean keepsWaiting(Deadline patience) {
        return !lifecycle.isClosed() && !Thread.currentThread().isInterrupted() && !patience.hasPassed();
    }
}
