package dev.yonder.ws;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/**
 * Cuts long incoming fragments into short ones, as RFC 6455 (5.4) lets an intermediary do. The decoder gathers a whole
 * fragment before it shows any of it, and a browser may send a huge message as one. This way the bytes reach the link
 * as they arrive, and all its limits hold. Judging a header is left to the decoder.
 */
final class Refragmenter {
    /** A multiple of four, so that every piece can keep the fragment's mask. */
    static final int MAX_FRAGMENT = 16 << 10;

    private static final int BATCH = 2 * MAX_FRAGMENT;
    private static final int MAX_HEADER = 14;
    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int LENGTH_16 = 126;
    private static final int LENGTH_64 = 127;

    private final ByteBuffer header = ByteBuffer.allocate(MAX_HEADER);
    private boolean firstPiece;
    private long fragmentLeft;
    private int pieceLeft;

    /** Consumes some of {@code bytes}, and returns them as the decoder should see them. */
    ByteBuf next(ByteBuffer bytes) {
        ByteBuf out = NettyCodecs.HEAP.buffer(Math.min(bytes.remaining(), BATCH) + 4 * MAX_HEADER);
        while (bytes.hasRemaining() && out.readableBytes() < BATCH) {
            if (fragmentLeft == 0) {
                header.put(bytes.get());
                if (header.position() >= 2 && header.position() == maskOffset() + maskSize()) {
                    startFragment(out);
                }
            } else if (pieceLeft == 0) {
                startPiece(out);
            } else {
                int count = Math.min(Math.min(pieceLeft, bytes.remaining()), BATCH - out.readableBytes());
                out.writeBytes(bytes.slice(bytes.position(), count));
                bytes.position(bytes.position() + count);
                pieceLeft -= count;
                fragmentLeft -= count;
            }
        }
        return out;
    }

    private void startFragment(ByteBuf out) {
        long length = switch (lengthCode()) {
            case LENGTH_16 -> header.getChar(2);
            case LENGTH_64 -> header.getLong(2);
            default -> lengthCode();
        };
        fragmentLeft = Math.max(0, length);
        firstPiece = true;
        if (length <= MAX_FRAGMENT) {
            out.writeBytes(header.array(), 0, header.position());
            pieceLeft = (int) fragmentLeft;
        }
        header.clear();
    }

    private void startPiece(ByteBuf out) {
        pieceLeft = (int) Math.min(fragmentLeft, MAX_FRAGMENT);
        int kind = firstPiece ? header.get(0) & (FINAL - 1) : 0;
        out.writeByte(pieceLeft == fragmentLeft ? kind | (header.get(0) & FINAL) : kind);
        out.writeByte((header.get(1) & MASKED) | Math.min(pieceLeft, LENGTH_16));
        if (pieceLeft >= LENGTH_16) {
            out.writeShort(pieceLeft);
        }
        out.writeBytes(header.array(), maskOffset(), maskSize());
        firstPiece = false;
    }

    private int lengthCode() {
        return header.get(1) & LENGTH_64;
    }

    private int maskOffset() {
        return switch (lengthCode()) {
            case LENGTH_16 -> 2 + Short.BYTES;
            case LENGTH_64 -> 2 + Long.BYTES;
            default -> 2;
        };
    }

    private int maskSize() {
        return (header.get(1) & MASKED) == 0 ? 0 : Integer.BYTES;
    }
}
