package dev.yonder.transport.shm;

import dev.yonder.transport.Pipe;
import dev.yonder.transport.Quietly;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A pipe whose buffers are windows into two shared rings. The mapping is held by the pipe until {@link #close}, by the
 * reader until {@link #rest} and by the writer until {@link #flush}, so no window outlives it.
 */
final class ShmPipe implements Pipe {
    private static final int FIRST_PAGE = 4096;

    /** The control words, the data of both rings, and the end mark. */
    static final int FILE_SIZE = FIRST_PAGE + 2 * Ring.CAPACITY + Long.BYTES;

    private final SharedFile mapping;
    private final Path file;
    private final WakeupSocket wakeups;
    private final String peer;
    private final Ring in;
    private final Ring out;
    private final CopyCheck readCheck;
    private final RingReader reader;
    private final RingWriter writer;
    private final AtomicLong tickets = new AtomicLong(Ring.AWAKE);
    private final AtomicBoolean closed = new AtomicBoolean();
    private boolean readerHolds;
    private boolean writerHolds;
    private long pulsesGiven;
    private long pulsesFelt;

    /** How far the reader had got when it last rested. */
    private volatile long restedAt;

    /** What went wrong in a method that cannot throw, for the reader to find. */
    private volatile @Nullable IOException fault;

    /** Takes over the caller's hold on {@code mapping}, and releases it in {@link #close}. */
    ShmPipe(SharedFile mapping, Path file, WakeupSocket wakeups, boolean isClient, String peer) {
        this.mapping = mapping;
        this.file = file;
        this.wakeups = wakeups;
        this.peer = peer;
        int inward = isClient ? 1 : 0;
        int outward = 1 - inward;
        this.in = ring(mapping, inward);
        this.out = ring(mapping, outward);
        this.readCheck = new CopyCheck(mapping, dataOffset(inward));
        this.reader = new RingReader(in, readCheck, wakeups::wakePeer);
        RingWriter.Memory memory = (from, to) -> mapping.tryReserve(dataOffset(outward) + from, to - from);
        this.writer = new RingWriter(out, new CopyCheck(mapping, dataOffset(outward)), memory, wakeups::wakePeer);
    }

    @Override
    public ByteBuffer readable() throws IOException {
        try {
            if (!readerHolds) {
                resume();
            }
            // What the peer published before it went must be seen first.
            boolean ended = wakeups.isPeerGone() || closed.get();
            ByteBuffer bytes = reader.readable();
            if (ended && !bytes.hasRemaining()) {
                throw ended();
            }
            return bytes;
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        }
    }

    @Override
    public void verifyConsumed() throws IOException {
        try {
            reader.verifyConsumed();
            readCheck.verifyEndMark();
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        }
    }

    @Override
    public boolean hasBuffered() {
        return reader.hasBuffered();
    }

    @Override
    public void awaitReadable(long nanos) throws IOException {
        try {
            if (!readerHolds) {
                resume();
            }
            wakeups.reader.sleep(nanos, () -> askForBytes(reader.head()));
            mapping.checkSize();
            in.set(Ring.READER_TICKET, Ring.AWAKE);
            if (in.get(Ring.TAIL) == reader.head()) {
                wakeups.drain();
            }
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        }
    }

    @Override
    public void wakeReader() {
        wakeups.reader.wake();
    }

    @Override
    public void rest() {
        if (readerHolds) {
            try {
                mapping.checkSize();
                reader.giveBackConsumed();
            } catch (IOException e) {
                fault = e;
            } catch (InternalError e) {
                fault = SharedFile.faulted(e);
            }
            restedAt = reader.head();
            readerHolds = false;
            mapping.release();
        }
        wakeups.rest();
    }

    @Override
    public void whenReadable(Runnable action) {
        try {
            mapping.hold();
        } catch (ClosedChannelException closedHere) {
            return;
        }
        try {
            mapping.checkSize();
            wakeups.watch(action, () -> fault == null && askForBytes(restedAt));
            return;
        } catch (IOException e) {
            fault = e;
        } catch (InternalError e) {
            fault = SharedFile.faulted(e);
        } finally {
            mapping.release();
        }
        action.run();
    }

    @Override
    public ByteBuffer writable() throws IOException {
        holdForWriter();
        try {
            if (wakeups.isReaderAway()) {
                mapping.checkSize();
            }
            return writer.writable();
        } catch (IOException | InternalError e) {
            releaseForWriter();
            throw e instanceof InternalError error ? SharedFile.faulted(error) : (IOException) e;
        }
    }

    @Override
    public boolean flush() throws IOException {
        holdForWriter();
        try {
            boolean hasRoom = writer.flush();
            if (closed.get() || (!hasRoom && wakeups.isPeerGone())) {
                throw ended();
            }
            return hasRoom;
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        } finally {
            releaseForWriter();
        }
    }

    @Override
    public boolean flushesCheaply() {
        return true;
    }

    @Override
    public void awaitWritable(long nanos) throws IOException {
        holdForWriter();
        try {
            wakeups.writer.sleep(nanos, this::askForRoom);
            mapping.checkSize();
            out.set(Ring.WRITER_TICKET, Ring.AWAKE);
            if (writer.loadRoom() == 0) {
                wakeups.drain();
            }
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        } finally {
            releaseForWriter();
        }
    }

    @Override
    public boolean hasPulse() {
        return true;
    }

    @Override
    public void pulse() throws IOException {
        underHold(() -> {
            out.set(Ring.PULSE, ++pulsesGiven);
            return true;
        });
    }

    @Override
    public boolean feelPulse() throws IOException {
        return underHold(() -> {
            long before = pulsesFelt;
            pulsesFelt = in.get(Ring.PULSE);
            return pulsesFelt != before;
        });
    }

    @Override
    public Optional<String> peerUser() {
        return wakeups.peerUser();
    }

    @Override
    public String peer() {
        return peer;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            // A client that died while connecting has not removed it.
            Quietly.close(() -> Files.deleteIfExists(file));
            wakeups.close();
            mapping.release();
        }
    }

    /** A thread reads again, so the peer need not send wake-up bytes. */
    private void resume() throws IOException {
        IOException earlier = fault;
        if (earlier != null) {
            throw earlier;
        }
        mapping.hold();
        readerHolds = true;
        wakeups.stopWatching();
        mapping.checkSize();
        in.set(Ring.READER_TICKET, Ring.AWAKE);
    }

    /** For a thread that is neither the reader nor the writer. */
    private boolean underHold(BooleanSupplier access) throws IOException {
        mapping.hold();
        try {
            mapping.checkSize();
            return access.getAsBoolean();
        } catch (InternalError e) {
            throw SharedFile.faulted(e);
        } finally {
            mapping.release();
        }
    }

    private boolean askForBytes(long head) {
        in.set(Ring.READER_TICKET, tickets.incrementAndGet());
        return in.get(Ring.TAIL) == head;
    }

    private boolean askForRoom() throws IOException {
        out.set(Ring.WRITER_TICKET, tickets.incrementAndGet());
        return writer.loadRoom() == 0;
    }

    private void holdForWriter() throws ClosedChannelException {
        if (!writerHolds) {
            mapping.hold();
            writerHolds = true;
        }
    }

    private void releaseForWriter() {
        writerHolds = false;
        mapping.release();
    }

    private IOException ended() {
        return closed.get() ? new ClosedChannelException() : new EOFException("the peer closed it");
    }

    /** Makes the file, with memory behind all that the two sides touch before their rings grow. */
    static SharedFile createFile(Path path) throws IOException {
        SharedFile mapping = SharedFile.create(path, FILE_SIZE);
        try {
            mapping.reserve(0, FIRST_PAGE + Ring.FIRST_RESERVED);
            mapping.reserve(dataOffset(1), Ring.FIRST_RESERVED);
            return mapping;
        } catch (IOException e) {
            mapping.release();
            Files.deleteIfExists(path);
            throw e;
        }
    }

    /** Ring 0 leads to the server. */
    static Ring ring(SharedFile mapping, int number) {
        return new Ring(
                mapping.slice(number * Ring.CONTROL_SIZE, Ring.CONTROL_SIZE),
                mapping.slice(dataOffset(number), Ring.CAPACITY));
    }

    private static int dataOffset(int ring) {
        return FIRST_PAGE + ring * Ring.CAPACITY;
    }
}
