package dev.yonder.api;

import java.util.Map;

/** A call between two peers, as an {@link Interceptor} sees it. It shows no arguments and no result. */
public interface Call {
    /** How the caller made a call. */
    enum Kind {
        /** A thread waits for it. */
        BLOCKING,
        /** It returns a future, and ends when that completes. */
        ASYNC,
        /** Nobody waits for it. For the caller it ends once it is queued. */
        ONE_WAY,
        /** For the caller, the steps of a chain that are sent together; where they are served, one of them. */
        CHAIN
    }

    /** Returns the type and the member, such as {@code Inventory.restock}. */
    String name();

    /** Returns how the caller made it. */
    Kind kind();

    /** Returns whether this end serves it. A callback is incoming at the client. */
    boolean isIncoming();

    /** Returns this end of the connection that carries it. */
    Connection connection();

    /** Returns the text that travels with it. That of an incoming call is whatever the peer chose to send. */
    Map<String, String> metadata();

    /**
     * Adds to what travels with an outgoing call, or replaces the value of that name.
     *
     * @throws IllegalStateException if the call is incoming, or has left {@link Interceptor#onCall}
     */
    void putMetadata(String name, String value);
}
