package dev.yonder.transport.shm;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.transport.Quietly;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A file in memory that two processes share. It is unmapped when the last hold on it is released, so its bytes may be
 * touched only under a hold. Its creator starts with one.
 */
final class SharedFile {
    /** The file's last word, which is lost when the file shrinks. It reads the same in either byte order. */
    static final long END_MARK = 0x5959_5959_5959_5959L;

    private static final String SHRUNK = "the peer shrank the shared memory";
    private static final byte[] ZEROS = new byte[8 << 10];
    private static final ThrottledLog NO_ROOM = new ThrottledLog();

    private final RandomAccessFile file;

    /** Where the file takes its memory from, or null if its maker has reserved all of it. */
    private final @Nullable File directory;

    private final MappedRegion region;
    private final AtomicInteger holds = new AtomicInteger(1);

    /** Measures and reserves through a second descriptor, because an interrupt would close the channel. */
    private SharedFile(Path path, @Nullable Path directory, FileChannel channel, int size) throws IOException {
        if (channel.size() != size) {
            throw new IOException(path + " has " + channel.size() + " bytes instead of " + size);
        }
        this.directory = directory == null ? null : directory.toFile();
        this.file = new RandomAccessFile(path.toFile(), "rw");
        try {
            this.region = MappedRegion.map(channel, size);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Makes a sparse file that only this user can open. */
    static SharedFile create(Path path, int size) throws IOException {
        var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
        FileChannel channel = FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE), ownerOnly);
        try (channel) {
            channel.write(ByteBuffer.allocate(Long.BYTES).putLong(0, END_MARK), size - Long.BYTES);
            return new SharedFile(path, path.getParent(), channel, size);
        } catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    static SharedFile open(Path path, int size) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS)) {
            return new SharedFile(path, path.getParent(), channel, size);
        }
    }

    /** Maps the memory file called {@code name} that another process has open, which Linux shows as {@code link}. */
    static SharedFile openMemfd(Path link, String name, int size) throws IOException {
        // In another container, the same numbers may stand for any file.
        if (!Files.readSymbolicLink(link).toString().equals("/memfd:" + name + " (deleted)")) {
            throw new IOException(link + " is not the client's memory");
        }
        try (FileChannel channel = FileChannel.open(link, READ, WRITE)) {
            return new SharedFile(link, null, channel, size);
        }
    }

    /**
     * One thread at a time: puts memory behind unused bytes by writing zeros. That fails if there is no room, whereas
     * touching a hole through the mapping would be a fault.
     */
    void reserve(int offset, int length) throws IOException {
        if (directory == null) {
            return;
        }
        // Other programs may die if they find the file system full.
        long free = directory.getUsableSpace();
        if (free - length < directory.getTotalSpace() / 4) {
            throw new IOException(directory + " has " + free + " bytes free, and the last quarter is left to other"
                    + " programs; enlarge it, in Docker with --shm-size");
        }
        file.seek(offset);
        for (int left = length; left > 0; left -= ZEROS.length) {
            file.write(ZEROS, 0, Math.min(left, ZEROS.length));
        }
    }

    boolean tryReserve(int offset, int length) {
        try {
            reserve(offset, length);
            return true;
        } catch (IOException e) {
            NO_ROOM.log(() -> "A connection's shared memory cannot grow, so large calls are slower: " + e.getMessage());
            return false;
        }
    }

    ByteBuffer slice(int offset, int length) {
        return region.bytes().slice(offset, length);
    }

    void hold() throws ClosedChannelException {
        int count;
        do {
            count = holds.get();
            if (count == 0) {
                throw new ClosedChannelException();
            }
        } while (!holds.compareAndSet(count, count + 1));
    }

    void release() {
        if (holds.decrementAndGet() == 0) {
            Quietly.close(region.unmapper());
            Quietly.close(file);
        }
    }

    /**
     * Under a hold: throws if the file has shrunk. Touching a lost page raises an {@link InternalError}, perhaps only
     * later on that thread, so this comes first wherever a shared thread may be the one.
     */
    void checkSize() throws IOException {
        if (file.length() < region.bytes().capacity()) {
            throw shrunk();
        }
    }

    /** Takes any {@link InternalError} that is still due on this thread, which would else hit unrelated code. */
    static IOException shrunk() {
        try {
            // Making a nested array enters the JVM's runtime, which is when Java 17 throws.
            byte[][] unused = new byte[0][0];
        } catch (InternalError e) {
            return faulted(e);
        }
        return new IOException(SHRUNK);
    }

    static IOException faulted(InternalError fault) {
        return new IOException(SHRUNK, fault);
    }
}
