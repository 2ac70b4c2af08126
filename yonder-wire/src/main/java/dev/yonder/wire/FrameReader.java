package dev.yonder.wire;

import dev.yonder.wire.MemoryBudget.NoRoomException;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.LittleEndian;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a stream of frames from pieces of any size. One thread at a time may use it.
 *
 * <p>Each byte of a source is read once and copied before it is trusted, so a source may be memory that a peer can
 * change. No reference to it is kept. After {@link #read} throws, the stream is out of step and the reader is closed.
 */
public final class FrameReader implements AutoCloseable {
    /** A table or document up to this size lands in the reader's own scratch array. */
    private static final int SCRATCH_SIZE = 1024;

    /** A parsed document takes many times the memory of its bytes, so one above this size is parsed again once its buffers have arrived. */
    private static final int MAX_WAITING_TREE = 16 << 10;

    /** The approximate bytes of the objects that hold one buffer. They are charged only in a frame of very many buffers. */
    private static final int BUFFER_OVERHEAD = 128;

    /** A frame passes through these in order; one without buffers skips that state. */
    private enum State {
        PREFIX,
        TABLE,
        DOCUMENT,
        BUFFERS,
        COMPLETE,
        CLOSED
    }

    private final byte[] prefix = new byte[Header.PREFIX_SIZE];
    private final byte[] scratch = new byte[SCRATCH_SIZE];
    private final PartReceiver receiver;
    private Dialect dialect;
    private State state = State.PREFIX;

    /** The bytes so far of the part that is landing in the prefix or scratch array. */
    private int filled;

    /** Where the frame ends, as a position in the current source; unknown until the table is read. */
    private long frameEnd;

    private int tableSize;
    private @Nullable Header header;
    private @Nullable PendingDocument waiting;

    /** The decoder of the last small frame, kept for reuse if it was binary. Any other kind would keep its parsed tree in memory. */
    private @Nullable Decoder small;

    private @Nullable Object value;
    private @Nullable String dropped;

    /** Creates a reader whose unfinished frames count against this budget. */
    public FrameReader(Dialect dialect, MemoryBudget budget) {
        this.dialect = dialect;
        this.receiver = new PartReceiver(budget);
    }

    /**
     * Consumes at most one frame, and all of the source if that does not complete it.
     *
     * @return true if the frame is complete; then {@link #take} it before reading on
     * @throws WireException if the frame is malformed or above a limit, or there is no room for its document
     */
    public boolean read(ByteBuffer source) {
        if (state == State.COMPLETE || state == State.CLOSED) {
            throw new IllegalStateException(
                    state == State.CLOSED ? "the reader is closed" : "take the last frame before reading on");
        }
        boolean failed = true;
        try {
            frameEnd += source.position();
            boolean complete = advance(source);
            frameEnd -= source.position();
            failed = false;
            return complete;
        } catch (NoRoomException | OutOfMemoryError e) {
            throw new WireException("no room for a frame's document: " + e.getMessage(), e);
        } finally {
            if (failed) {
                close();
            }
        }
    }

    /** Returns the value of the frame that {@link #read} has just completed, and lets go of it. */
    public @Nullable Object take() {
        if (state != State.COMPLETE) {
            throw new IllegalStateException("no frame is complete");
        }
        Object taken = value;
        value = null;
        state = State.PREFIX;
        return taken;
    }

    /**
     * Returns why the buffers of the last complete frame were skipped, or null if they were not. In that frame's value,
     * null stands in for each of them, and for each graph and compressed array. The answer holds before and after {@link #take}.
     */
    public @Nullable String dropped() {
        return dropped;
    }

    /** Tells whether part of a frame has been consumed, so that the end of the stream would cut it short. */
    public boolean isMidFrame() {
        return state == State.PREFIX ? filled > 0 : state != State.COMPLETE && state != State.CLOSED;
    }

    /** Changes the dialect, between frames. */
    public void dialect(Dialect next) {
        if (isMidFrame()) {
            throw new IllegalStateException("the dialect cannot change in the middle of a frame");
        }
        dialect = next;
        small = null;
    }

    /** Drops any unfinished frame and gives back its budget. */
    @Override
    public void close() {
        end(State.CLOSED, null);
    }

    private boolean advance(ByteBuffer source) throws NoRoomException {
        if (state == State.PREFIX) {
            if (filled == 0 && source.remaining() >= prefix.length) {
                // For eight bytes, reading a long is faster than a bulk copy.
                long word = source.getLong();
                LittleEndian.putLong(
                        prefix, 0, source.order().equals(ByteOrder.BIG_ENDIAN) ? Long.reverseBytes(word) : word);
            } else if (!fill(prefix, prefix.length, source)) {
                return false;
            }
            tableSize = Header.tableSize(prefix, dialect);
            int length = Header.documentLength(prefix);
            if (tableSize == 0 && length <= Math.min(SCRATCH_SIZE, source.remaining())) {
                return readSmall(length, source);
            }
            state = State.TABLE;
        }
        if (state == State.TABLE) {
            // A table that has fully arrived is not charged to the budget yet, since the whole frame may have arrived.
            byte[] table = receive(tableSize, source.remaining() < tableSize, source);
            if (table == null) {
                return false;
            }
            header = Header.read(prefix, table, 0, dialect);
            frameEnd = source.position() + header.frameSize() - header.size();
            if (tableSize > SCRATCH_SIZE && outlasts(source)) {
                receiver.release(0);
                receiver.charge(tableSize);
            }
            state = State.DOCUMENT;
        }
        Header lengths = Objects.requireNonNull(header);
        if (state == State.DOCUMENT) {
            byte[] document = receive(lengths.documentLength(), outlasts(source), source);
            if (document == null) {
                return false;
            }
            Decoder decoder = Decoder.of(document, 0, lengths.documentLength(), lengths.bufferCount(), dialect);
            if (lengths.bufferCount() == 0) {
                return complete(decoder.decode(Decoder.newBuffers(0), lengths.frameSize()), null);
            }
            waiting = new PendingDocument(document, decoder, receiver.charged());
            state = State.BUFFERS;
        }
        return readBuffers(Objects.requireNonNull(waiting), lengths, source);
    }

    /** Most frames are a short document that has arrived whole, and allocate nothing but their value. */
    private boolean readSmall(int length, ByteBuffer source) {
        source.get(scratch, 0, length);
        Decoder decoder = small;
        if (decoder == null || !decoder.restart(length)) {
            decoder = Decoder.of(scratch, 0, length, 0, dialect);
            small = Decoder.isBinary(scratch, 0, length) ? decoder : null;
        }
        value = decoder.decode(Decoder.newBuffers(0), Header.PREFIX_SIZE + length);
        dropped = null;
        state = State.COMPLETE;
        return true;
    }

    private boolean readBuffers(PendingDocument frame, Header lengths, ByteBuffer source) {
        try {
            while (frame.buffers != null && frame.next < lengths.bufferCount()) {
                long length = lengths.bufferLength(frame.next);
                NdArray buffer = receiver.receive(source, length, frame.types[frame.next], outlasts(source), dialect);
                if (buffer == null) {
                    break;
                }
                frame.buffers[frame.next++] = buffer;
                if (tableSize > SCRATCH_SIZE && outlasts(source)) {
                    receiver.charge(BUFFER_OVERHEAD);
                }
            }
        } catch (NoRoomException e) {
            frame.buffers = null;
            frame.refusal =
                    "the arrays of a frame of " + lengths.frameSize() + " bytes were dropped: " + e.getMessage();
            receiver.release(frame.chargedForDocument);
        }
        if (frame.buffers == null) {
            source.position((int) Math.min(frameEnd, source.limit()));
        }
        if (outlasts(source)) {
            if (lengths.documentLength() > MAX_WAITING_TREE) {
                frame.decoder = null;
            }
            return false;
        }
        Decoder decoder = frame.decoder != null
                ? frame.decoder
                : Decoder.of(frame.document, 0, lengths.documentLength(), lengths.bufferCount(), dialect);
        return complete(decoder.decode(frame.buffers, lengths.frameSize()), frame.refusal);
    }

    private boolean outlasts(ByteBuffer source) {
        return frameEnd > source.limit();
    }

    /** Returns an array that starts with the next part, once that is whole. */
    private byte @Nullable [] receive(int length, boolean counted, ByteBuffer source) throws NoRoomException {
        if (length <= SCRATCH_SIZE) {
            return length == 0 || fill(scratch, length, source) ? scratch : null;
        }
        NdArray part = receiver.receive(source, length, null, counted, dialect);
        return part == null ? null : part.toByteArray();
    }

    private boolean fill(byte[] target, int length, ByteBuffer source) {
        int count = Math.min(length - filled, source.remaining());
        source.get(target, filled, count);
        boolean full = filled + count == length;
        filled = full ? 0 : filled + count;
        return full;
    }

    private boolean complete(@Nullable Object decoded, @Nullable String refusal) {
        dropped = refusal;
        end(State.COMPLETE, decoded);
        return true;
    }

    private void end(State next, @Nullable Object decoded) {
        state = next;
        value = decoded;
        header = null;
        waiting = null;
        receiver.release(0);
    }

    /** A document that waits for its buffers. */
    private static final class PendingDocument {
        final byte[] document;
        final long chargedForDocument;
        final @Nullable ElementType[] types;

        @Nullable
        Decoder decoder;

        /** Null once they are refused, and the rest of the frame is being skipped. */
        NdArray @Nullable [] buffers;

        int next;

        @Nullable
        String refusal;

        PendingDocument(byte[] document, Decoder decoder, long chargedForDocument) {
            this.document = document;
            this.decoder = decoder;
            this.chargedForDocument = chargedForDocument;
            this.types = decoder.bufferTypes();
            this.buffers = Decoder.newBuffers(decoder.bufferCount);
        }
    }
}
