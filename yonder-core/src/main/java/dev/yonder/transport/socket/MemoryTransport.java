package dev.yonder.transport.socket;

import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** {@code memory://name}: both ends in this JVM, out of any other process's reach. */
public final class MemoryTransport implements Transport {
    private static final Map<Address, Consumer<Pipe>> SERVERS = new ConcurrentHashMap<>();

    @Override
    public String scheme() {
        return "memory";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        if (SERVERS.putIfAbsent(address, onAccept) != null) {
            throw new BindException("the name is in use");
        }
        return new Listener() {
            @Override
            public Address address() {
                return address;
            }

            @Override
            public void close() {
                SERVERS.remove(address, onAccept);
            }
        };
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        Consumer<Pipe> server = SERVERS.get(address);
        if (server == null) {
            throw new ConnectException("nothing in this JVM serves that name");
        }
        var up = java.nio.channels.Pipe.open();
        var down = java.nio.channels.Pipe.open();
        server.accept(ChannelPipe.over(up.source(), down.sink(), "a client of " + address));
        return ChannelPipe.over(down.source(), up.sink(), address.toString());
    }
}
