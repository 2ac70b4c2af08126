package dev.yonder.transport.socket;

import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** {@code unix:///path}: a socket file that only its owner can open. */
public final class UnixTransport implements Transport {
    /** Unlike TCP's, this buffer does not grow by itself, and its default makes a large array stall often. */
    private static final int SEND_BUFFER = 2 << 20;

    /** Takes over an accepted socket, unless it throws. */
    public interface Handler {
        void accept(SocketChannel socket, String peer) throws IOException;
    }

    @Override
    public String scheme() {
        return "unix";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        return listen(address, options, (socket, peer) -> onAccept.accept(pipe(socket, peer)));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        return pipe(open(address, options), address.toString());
    }

    public static Listener listen(Address address, TransportOptions options, Handler onAccept) throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        SocketFile file = SocketFile.bind(server, address.path(), options.connectTimeout());
        AtomicLong clients = new AtomicLong();
        return Acceptor.start(
                server,
                address,
                file,
                socket -> onAccept.accept(socket, "client " + clients.incrementAndGet() + " of " + address));
    }

    public static SocketChannel open(Address address, TransportOptions options) throws IOException {
        return Connector.connect(
                SocketChannel.open(StandardProtocolFamily.UNIX),
                () -> UnixDomainSocketAddress.of(address.path()),
                options.connectTimeout());
    }

    public static Pipe pipe(SocketChannel socket, String peer) throws IOException {
        socket.setOption(StandardSocketOptions.SO_SNDBUF, SEND_BUFFER);
        return ChannelPipe.over(socket, socket, peer);
    }
}
