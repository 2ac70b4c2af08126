package dev.yonder.transport;

/** A bound address that accepts pipes. */
public interface Listener {
    /** The address as bound, with the port that was picked. */
    Address address();

    /** Stops accepting and frees the address. Accepted pipes stay open. */
    void close();
}
