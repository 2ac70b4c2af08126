package dev.yonder.transport.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The file of a listening unix socket, which no other user can open at any moment. Closing removes it. */
final class SocketFile implements Closeable {
    /** What the JDK fits into a socket address on Linux. */
    private static final int MAX_PATH_BYTES = 106;

    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int SOCKET_TYPE = 0xC000;

    private final Path path;
    private final @Nullable Object identity;

    private SocketFile(Path path) throws IOException {
        this.path = path;
        this.identity = identity(path);
    }

    /** Binds {@code server}, in place of a stale socket if there is one; or closes it and throws. */
    static SocketFile bind(ServerSocketChannel server, Path path, Duration probeLimit) throws IOException {
        try {
            checkLength(path);
            if (Files.exists(path, NOFOLLOW_LINKS)) {
                removeStale(path, probeLimit);
            }
            if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                bindPrivately(server, path);
            } else {
                Acceptor.bind(server, UnixDomainSocketAddress.of(path));
            }
            return new SocketFile(path);
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    /** Leaves alone a file that another server has since put in its place. */
    @Override
    public void close() throws IOException {
        if (Objects.equals(identity, identity(path))) {
            Files.delete(path);
        }
    }

    /** A new socket's mode follows the umask. So it is made in a private directory, and linked in once it is safe. */
    private static void bindPrivately(ServerSocketChannel server, Path path) throws IOException {
        Path directory = path.resolveSibling(
                "." + Integer.toUnsignedString(ThreadLocalRandom.current().nextInt(), Character.MAX_RADIX));
        Path hidden = directory.resolve("s");
        checkLength(hidden);
        try {
            Files.createDirectory(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            String problem = e instanceof NoSuchFileException ? " does not exist" : " cannot be written to";
            throw new IOException("the directory " + path.toAbsolutePath().getParent() + problem, e);
        }
        try {
            Acceptor.bind(server, UnixDomainSocketAddress.of(hidden));
            Files.setPosixFilePermissions(hidden, PosixFilePermissions.fromString("rw-------"));
            Files.createLink(path, hidden);
        } catch (FileAlreadyExistsException raced) {
            throw inUse(path);
        } finally {
            Files.deleteIfExists(hidden);
            Files.delete(directory);
        }
    }

    private static void checkLength(Path path) throws BindException {
        int length = path.toString().getBytes(UTF_8).length;
        if (length > MAX_PATH_BYTES) {
            throw new BindException("the socket's path " + path + " has " + length + " bytes, and the limit is "
                    + MAX_PATH_BYTES + "; choose a shorter one");
        }
    }

    private static void removeStale(Path path, Duration probeLimit) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS);
        if ((mode & FILE_TYPE_BITS) != SOCKET_TYPE) {
            throw new BindException(path + " exists and is not a socket");
        }
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            Connector.connect(probe, () -> UnixDomainSocketAddress.of(path), probeLimit);
            throw inUse(path);
        } catch (ConnectException nobodyListens) {
            Files.delete(path);
        }
    }

    private static BindException inUse(Path path) {
        return new BindException("another server is listening on " + path);
    }

    private static @Nullable Object identity(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .fileKey();
    }
}
