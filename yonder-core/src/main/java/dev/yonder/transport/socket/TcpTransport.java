package dev.yonder.transport.socket;

import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** {@code tcp://host:port}, and the wire under other schemes whose location is a host and a port. */
public final class TcpTransport implements Transport {
    @Override
    public String scheme() {
        return "tcp";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        options.tls().checkHonouredBy(address);
        InetSocketAddress local = address.socketAddress();
        ServerSocketChannel server = Acceptor.bind(ServerSocketChannel.open(), local);
        Address bound = address.withPort(server.socket().getLocalPort());
        return Acceptor.start(server, bound, () -> {}, socket -> onAccept.accept(pipe(socket, remoteName(socket))));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        options.tls().checkHonouredBy(address);
        SocketChannel socket =
                Connector.connect(SocketChannel.open(), address::socketAddress, options.connectTimeout());
        try {
            return pipe(socket, address.toString());
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static String remoteName(SocketChannel socket) throws IOException {
        InetSocketAddress remote = (InetSocketAddress) socket.getRemoteAddress();
        return remote.getHostString() + ":" + remote.getPort();
    }

    private static Pipe pipe(SocketChannel socket, String peer) throws IOException {
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        return ChannelPipe.over(socket, socket, peer);
    }
}
