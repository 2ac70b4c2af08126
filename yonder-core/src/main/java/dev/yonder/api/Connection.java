package dev.yonder.api;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One end of a connection, which carries calls in both directions. Any number of threads may share it. */
public interface Connection extends AutoCloseable {
    /** Returns a proxy of the served object. {@code type} is an interface or a class. */
    <T> T root(Class<T> type);

    /** Returns a proxy of a generic type: {@code root(new TypeRef<List<Item>>() {})}. */
    <T> T root(TypeRef<T> type);

    /** Returns the served object for use by name, with none of its classes. */
    RemoteObject root();

    /**
     * Returns one of the peer's classes, by its full name. Its members are the static methods and fields, and a method
     * {@code new} for each constructor: {@code type("java.util.ArrayList").call("new", 10)}. As an argument it is that
     * {@code Class}.
     *
     * @throws RefusedException if the peer does not trust this end, or has no such class
     */
    RemoteObject type(String name);

    /** Names the other end: to a client the server's address, and to a server on the network {@code host:port}. */
    String peer();

    /** Returns the certificates that the peer proved on {@code tls://}, its own first; empty if it showed none. */
    List<X509Certificate> peerCertificates();

    /** Returns the user who runs the peer of an open {@code unix://} or {@code shm://} connection. */
    Optional<String> peerUser();

    /**
     * Checks that the peer takes calls, and returns the time of the round trip. It runs none of the service's code, and
     * waits for none.
     *
     * @throws YonderException if the peer is closing or gone
     */
    Duration ping();

    /** Returns the sizes of this end's tables, and its totals. */
    Statistics statistics();

    /** Returns whether calls can still be made. */
    boolean isOpen();

    /** Gives {@code listener} the reason, on a thread of the library, when the connection ends or if it has. */
    void onClose(Consumer<String> listener);

    /** Lets the peer's running calls finish within the grace period, then ends every proxy and pending call. */
    @Override
    void close();
}
