package dev.yonder.ws;

import java.nio.ByteBuffer;

/** Finds where frames end in a stream of pieces. It keeps no bytes and checks no limits, which is the link's job. */
final class FrameEnds {
    private boolean inPrefix = true;

    /** A header is made of 64-bit words: the prefix, then one length for each buffer. */
    private long wordsLeft = 1;

    private long word;
    private int wordBits;
    private long bodyLeft;

    /** Moves the position to the end of the current frame and returns true, or else to the limit. */
    boolean skipFrame(ByteBuffer bytes) {
        while (wordsLeft > 0 && bytes.hasRemaining()) {
            word |= Byte.toUnsignedLong(bytes.get()) << wordBits;
            wordBits += Byte.SIZE;
            if (wordBits == Long.SIZE) {
                endWord();
            }
        }
        int count = (int) Math.min(bodyLeft, bytes.remaining());
        bytes.position(bytes.position() + count);
        bodyLeft -= count;
        if (wordsLeft > 0 || bodyLeft > 0) {
            return false;
        }
        inPrefix = true;
        wordsLeft = 1;
        return true;
    }

    private void endWord() {
        if (inPrefix) {
            inPrefix = false;
            wordsLeft = Integer.toUnsignedLong((int) word);
            bodyLeft = word >>> Integer.SIZE;
        } else {
            wordsLeft--;
            bodyLeft = word < 0 || bodyLeft + word < 0 ? Long.MAX_VALUE : bodyLeft + word;
        }
        word = 0;
        wordBits = 0;
    }
}
