package dev.yonder.transport.schemes;

import dev.yonder.transport.Address;
import dev.yonder.transport.Transport;
import dev.yonder.transport.shm.ShmTransport;
import dev.yonder.transport.socket.MemoryTransport;
import dev.yonder.transport.socket.TcpTransport;
import dev.yonder.transport.socket.UnixTransport;
import dev.yonder.transport.tls.TlsTransport;
import java.util.ServiceLoader;

/** Finds the transport of an address: a built-in one, or one that another module provides as a service. */
public final class Transports {
    private Transports() {}

    public static Transport of(Address address) {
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
