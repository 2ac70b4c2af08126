package dev.yonder.wire;

import dev.yonder.wire.MemoryBudget.NoRoomException;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives the parts of a frame one after another, committing memory as bytes arrive rather than as a header claims.
 * A large part is allocated only once a 32nd of its size has come, so a peer must send data to use up memory, and the peak
 * is little more than the part itself.
 */
final class PartReceiver {
    private static final int TRUSTED_SIZE = 4 << 20;
    private static final int CHUNK_SIZE = 64 << 10;

    private final MemoryBudget budget;
    private final List<ByteBuffer> gathered = new ArrayList<>();
    private @Nullable NdArray target;
    private long received;
    private long charged;

    /** What the gathered chunks add to {@link #charged}. */
    private long chargedForChunks;

    PartReceiver(MemoryBudget budget) {
        this.budget = budget;
    }

    /**
     * Takes what the source has of the current part, and returns the part once it is whole.
     *
     * @param counted whether the frame will outlast this source, so that its memory counts against the budget
     */
    @Nullable
    NdArray receive(ByteBuffer source, long length, @Nullable ElementType type, boolean counted, Dialect dialect)
            throws NoRoomException {
        int available = (int) Math.min(source.remaining(), length - received);
        if (target == null) {
            if (available == 0 && length > 0) {
                return null;
            }
            if (received + available < length / 32 && !isTrusted(length)) {
                gather(source);
                return null;
            }
            target = allocate(type, length, counted, dialect);
            moveGathered(target);
        }
        NdArray part = target;
        copy(source, available, part, received);
        received += available;
        if (received < length) {
            return null;
        }
        target = null;
        received = 0;
        return part;
    }

    /** Tells whether to allocate a part before its bytes arrive. Such parts can take only a small share of the budget, however many peers announce them. */
    private boolean isTrusted(long length) {
        return length <= 2 * CHUNK_SIZE || (length <= TRUSTED_SIZE && gathered.isEmpty() && budget.isMostlyFree());
    }

    private void gather(ByteBuffer source) throws NoRoomException {
        while (source.hasRemaining()) {
            if (received % CHUNK_SIZE == 0) {
                gathered.add(allocate(null, CHUNK_SIZE, true, Dialect.UNIENV).toByteBuffer());
                chargedForChunks += CHUNK_SIZE;
            }
            ByteBuffer chunk = gathered.get(gathered.size() - 1);
            int length = Math.min(chunk.remaining(), source.remaining());
            chunk.put(source.slice(source.position(), length));
            source.position(source.position() + length);
            received += length;
        }
    }

    private void moveGathered(NdArray part) {
        long offset = 0;
        for (ByteBuffer chunk : gathered) {
            copy(chunk.flip(), chunk.limit(), part, offset);
            offset += chunk.limit();
        }
        gathered.clear();
        giveBack(chargedForChunks);
        chargedForChunks = 0;
    }

    private NdArray allocate(@Nullable ElementType type, long length, boolean counted, Dialect dialect)
            throws NoRoomException {
        if (counted) {
            // The whole part takes over the charge for its chunks, so a budget of a frame's size admits that frame.
            long replaced = length > CHUNK_SIZE ? chargedForChunks : 0;
            charge(length - replaced);
            chargedForChunks -= replaced;
        }
        try {
            return newPart(type, length, dialect);
        } catch (OutOfMemoryError | IllegalArgumentException e) {
            throw new NoRoomException("there is no memory for " + length + " bytes (" + e.getMessage()
                    + "); give the process more, or send less at once");
        }
    }

    /** Copies a part that has fully arrived, without charging a budget. */
    static NdArray copyOf(ByteBuffer source, int length, @Nullable ElementType type, Dialect dialect) {
        try {
            NdArray part = newPart(type, length, dialect);
            part.putBytes(0, source, length);
            return part;
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
    }

    /** Allocates an array of this type, or plain bytes if there is no type or the length does not suit it. */
    private static NdArray newPart(@Nullable ElementType type, long bytes, Dialect dialect) {
        if (type == null || bytes % type.dtype().itemSize() != 0) {
            return NdArray.zeros(DType.UINT8, bytes);
        }
        long size = bytes / type.dtype().itemSize();
        return dialect.backend().allocate(type.dtype(), type.order(), size, dialect.device());
    }

    private static void copy(ByteBuffer source, int length, NdArray target, long offset) {
        try {
            target.putBytes(offset, source, length);
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
    }

    void charge(long bytes) throws NoRoomException {
        budget.take(bytes);
        charged += bytes;
    }

    /** The bytes now counted against the budget. */
    long charged() {
        return charged;
    }

    /** Forgets the current part, and gives back all that is charged beyond this many bytes. */
    void release(long kept) {
        if (charged > kept || received > 0) {
            giveBack(charged - kept);
            gathered.clear();
            chargedForChunks = 0;
            received = 0;
        }
        target = null;
    }

    private void giveBack(long bytes) {
        if (bytes > 0) {
            budget.giveBack(bytes);
            charged -= bytes;
        }
    }
}
