package dev.yonder.ws;

import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import dev.yonder.transport.socket.TcpTransport;
import java.io.IOException;
import java.util.function.Consumer;

/** {@code ws://host:port}. */
public final class WebSocketTransport implements Transport {
    private final Transport tcp = new TcpTransport();

    /** For the service loader. */
    public WebSocketTransport() {}

    @Override
    public String scheme() {
        return "ws";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        return tcp.listen(
                address,
                options,
                wire -> onAccept.accept(new ServerUpgrade(wire, options.allowedOrigins()).inBackground()));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        return new ClientUpgrade(tcp.connect(address, options), address).await(options.connectTimeout());
    }
}
