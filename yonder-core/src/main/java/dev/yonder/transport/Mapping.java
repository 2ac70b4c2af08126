package dev.yonder.transport;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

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

/**
 * A file in memory that two processes share. It is unmapped when the last hold on it is released, so its bytes may be
 * touched only under a hold. Its creator starts with one.
 */
final class Mapping {
    private final RandomAccessFile file;
    private final Region region;
    private final AtomicInteger holds = new AtomicInteger(1);

    /** Measures through a second descriptor, because an interrupt would close the channel. */
    private Mapping(Path path, FileChannel channel, int size) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "r");
        try {
            this.region = Region.map(channel, size);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Makes a sparse file that only this user can open. */
    static Mapping create(Path path, int size) throws IOException {
        var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
        FileChannel channel = FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE), ownerOnly);
        try (channel) {
            long free = path.toFile().getUsableSpace();
            if (free < size) {
                throw new IOException(
                        path.getParent() + " has " + free + " bytes free, and a connection needs " + size);
            }
            return new Mapping(path, channel, size);
        } catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    static Mapping open(Path path, int size) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS)) {
            if (channel.size() != size) {
                throw new IOException(path + " has " + channel.size() + " bytes instead of " + size);
            }
            return new Mapping(path, channel, size);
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
            throw new IOException("the peer shrank the shared memory");
        }
    }

    static IOException faulted(InternalError fault) {
        return new IOException("the shared memory is gone: the peer shrank it, or its file system is full", fault);
    }
}
