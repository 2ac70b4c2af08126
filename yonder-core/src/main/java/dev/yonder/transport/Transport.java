package dev.yonder.transport;

import java.io.IOException;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** Makes the pipes of one address scheme. Other modules add theirs as services. */
public interface Transport {
    String scheme();

    /** Binds {@code address}, and hands each new pipe to {@code onAccept}, which does not block. */
    Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException;

    Pipe connect(Address address, TransportOptions options) throws IOException;

    static Transport of(Address address) {
        return switch (address.scheme()) {
            case "tcp" -> new TcpTransport();
            case "unix" -> new UnixTransport();
            case "shm" -> new ShmTransport();
            case "tls" -> new TlsTransport();
            case "memory" -> new MemoryTransport();
            default -> provided(address);
        };
    }

    private static Transport provided(Address address) {
        for (Transport transport : ServiceLoader.load(Transport.class, Transport.class.getClassLoader())) {
            if (transport.scheme().equals(address.scheme())) {
                return transport;
            }
        }
        throw new IllegalArgumentException(address
                + " has an unknown scheme; use tcp, unix, shm, tls or memory, or add the yonder-ws module for ws");
    }
}
