package dev.yonder.objects.changes;

import dev.yonder.transport.Quietly;
import dev.yonder.wire.value.NdArray;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A copy of an array of numbers in a temporary file, which the system can page out. The file loses its name before
 * anything is written, so no other program can open it and no crash leaves it behind. It is not a channel, which an
 * interrupt would close.
 */
final class SpilledArray implements Pristine {
    private static final int WINDOW = 256 << 10;

    private final RandomAccessFile file;
    private final long size;
    private final int itemSize;
    private final byte[] staging = new byte[WINDOW];

    private SpilledArray(RandomAccessFile file, NdArray array) {
        this.file = file;
        this.size = array.byteSize();
        this.itemSize = array.dtype().itemSize();
    }

    /** Returns null where that cannot be had, as in a container with no writable disk. */
    static @Nullable SpilledArray of(NdArray array) {
        SpilledArray copy = null;
        try {
            copy = new SpilledArray(openNameless(), array);
            copy.write(array);
            return copy;
        } catch (IOException noRoom) {
            if (copy != null) {
                copy.discard();
            }
            return null;
        }
    }

    @Override
    public boolean matches(NdArray array) {
        ByteBuffer now = ByteBuffer.allocate(WINDOW);
        for (long offset = 0; offset < size; offset += WINDOW) {
            ByteBuffer before = read(offset);
            array.getBytes(offset, now.clear(), before.remaining());
            if (!before.equals(now.flip())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int length() {
        return (int) (size / itemSize);
    }

    @Override
    public Changes changesIn(Object array) {
        Changes changes = new Changes(array);
        Class<?> component = array.getClass().getComponentType();
        Object window = Array.newInstance(component, WINDOW / itemSize);
        for (long offset = 0; offset < size; offset += WINDOW) {
            ByteBuffer before = read(offset);
            if (before.remaining() < WINDOW) {
                window = Array.newInstance(component, before.remaining() / itemSize);
            }
            NdArray.wrapArray(window).putBytes(0, before, before.remaining());
            changes.compare(window, (int) (offset / itemSize));
        }
        return changes.finish();
    }

    @Override
    public void discard() {
        Quietly.close(file);
    }

    private void write(NdArray array) throws IOException {
        for (long offset = 0; offset < size; offset += WINDOW) {
            array.getBytes(offset, ByteBuffer.wrap(staging), lengthAt(offset));
            file.write(staging, 0, lengthAt(offset));
        }
    }

    private ByteBuffer read(long offset) {
        try {
            file.seek(offset);
            file.readFully(staging, 0, lengthAt(offset));
            return ByteBuffer.wrap(staging, 0, lengthAt(offset));
        } catch (IOException e) {
            throw new UncheckedIOException("the copy of an argument cannot be read back: " + e.getMessage(), e);
        }
    }

    private int lengthAt(long offset) {
        return (int) Math.min(WINDOW, size - offset);
    }

    private static RandomAccessFile openNameless() throws IOException {
        File name = Files.createTempFile("yonder", null).toFile();
        RandomAccessFile file = new RandomAccessFile(name, "rw");
        if (name.delete()) {
            return file;
        }
        file.close();
        Files.delete(name.toPath());
        throw new IOException("an open file cannot be deleted here");
    }
}
