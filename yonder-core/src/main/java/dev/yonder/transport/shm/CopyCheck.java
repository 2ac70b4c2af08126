package dev.yonder.transport.shm;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Tells one thread, with no system call, whether its copy to or from a ring took place.
 *
 * <p>When the peer shrinks the file, the JVM skips each access to a lost page and throws only some time later. A page
 * that was lost stays lost, so a second small copy from it is skipped too, which shows. If the file has grown again, or
 * was cut within a page, nothing faults and the bytes are zeros; but then so is the mark at the file's end.
 */
final class CopyCheck implements Ring.Check {
    private static final int PAGE = 4096;

    /** Any value that is rare in data will do. */
    private static final long NOT_COPIED = 0x9E37_79B9_7F4A_7C15L;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final SharedFile mapping;
    private final ByteBuffer file;
    private final int dataOffset;
    private final byte[] probe = new byte[Long.BYTES];

    CopyCheck(SharedFile mapping, int dataOffset) {
        this.mapping = mapping;
        this.file = mapping.slice(0, ShmPipe.FILE_SIZE);
        this.dataOffset = dataOffset;
    }

    @Override
    public void verify(int from, int to) throws IOException {
        for (int at = from & -Long.BYTES; at < to; at = (at & -PAGE) + PAGE) {
            if (copyWord(dataOffset + at) == NOT_COPIED) {
                mapping.checkSize();
            }
        }
    }

    /** For the reader, once for each frame. It covers the writer's bytes too. */
    void verifyEndMark() throws IOException {
        VarHandle.loadLoadFence();
        if (copyWord(ShmPipe.FILE_SIZE - Long.BYTES) != SharedFile.END_MARK) {
            throw SharedFile.shrunk();
        }
    }

    /** A skipped bulk copy leaves its target as it was, whereas a skipped load could yield anything. */
    private long copyWord(int offset) {
        WORD.set(probe, 0, NOT_COPIED);
        file.get(offset, probe);
        return (long) WORD.get(probe, 0);
    }
}
