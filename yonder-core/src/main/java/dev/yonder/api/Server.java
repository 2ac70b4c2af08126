package dev.yonder.api;

import java.util.List;

/** An address on which something is served. The program stays up until it is closed. */
public interface Server extends AutoCloseable {
    /** Returns the address as bound, with the port that was picked for port 0. */
    String address();

    /** Returns the connections that are open now. */
    List<Connection> connections();

    /** Takes no new calls, lets running ones finish within the grace period, and closes every connection. */
    @Override
    void close();
}
