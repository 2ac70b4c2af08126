package dev.yonder.transport;

import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** {@code unix:///path}: a socket file that only its owner can open. */
final class UnixTransport implements Transport {
    /** Unlike TCP's, this buffer does not grow by itself, and its default makes a large array stall often. */
    private static final int SEND_BUFFER = 2 << 20;

    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int SOCKET_TYPE = 0xC000;

    @Override
    public String scheme() {
        return "unix";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        AtomicLong clients = new AtomicLong();
        return listen(
                address,
                socket -> onAccept.accept(pipe(socket, "client " + clients.incrementAndGet() + " of " + address)));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        return pipe(SocketChannel.open(UnixDomainSocketAddress.of(address.path())), address.toString());
    }

    static Listener listen(Address address, Acceptor.Handler onAccept) throws IOException {
        Path path = address.path();
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            removeStaleSocket(path);
        }
        ServerSocketChannel server =
                Acceptor.bind(ServerSocketChannel.open(StandardProtocolFamily.UNIX), UnixDomainSocketAddress.of(path));
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
        return Acceptor.start(server, address, onAccept);
    }

    private static void removeStaleSocket(Path path) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS);
        if ((mode & FILE_TYPE_BITS) != SOCKET_TYPE) {
            throw new BindException(path + " exists and is not a socket");
        }
        try (SocketChannel probe = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
            throw new BindException("another server is listening on " + path);
        } catch (ConnectException nobodyListens) {
            Files.delete(path);
        }
    }

    private static Pipe pipe(SocketChannel socket, String peer) throws IOException {
        socket.setOption(StandardSocketOptions.SO_SNDBUF, SEND_BUFFER);
        return ChannelPipe.over(socket, socket, peer);
    }
}
