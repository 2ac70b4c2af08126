package dev.yonder.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;

/**
 * A two-way stream of bytes. Only the {@code await} methods block, and an interrupt never closes it.
 *
 * <p>One thread at a time is the reader and one the writer. A buffer belongs to the pipe, and is valid until that
 * side's next call. Each method's comment begins with the thread that may call it.
 */
public interface Pipe {
    /**
     * Reader: returns bytes that have arrived, to be consumed by moving the position; empty if there are none.
     *
     * @throws IOException also at the end of the stream
     */
    ByteBuffer readable() throws IOException;

    /** Reader, before it acts on bytes that it has copied out: throws if they may not be what the peer sent. */
    default void verifyConsumed() throws IOException {}

    /** Reader: whether bytes are known to be waiting, without asking the system. */
    boolean hasBuffered();

    /** Reader, after an empty {@link #readable}: sleeps until bytes arrive, a wake, an interrupt or the time is up. */
    void awaitReadable(long nanos) throws IOException;

    /** Any thread: ends the current {@link #awaitReadable}, or else the next. */
    void wakeReader();

    /** Reader, with nothing buffered or after {@link #close}: gives back what an idle pipe does not need. */
    void rest();

    /**
     * Any thread, after {@link #rest}: runs {@code action} once, on a shared thread, when bytes or the end may have
     * arrived. Reading in the meantime may cancel it.
     */
    void whenReadable(Runnable action);

    /** Writer: lends room to put bytes in, until the {@link #flush} that must follow. There may be none. */
    ByteBuffer writable() throws IOException;

    /** Writer: sends what it can. Returns true if all that was put is on its way and there is room for more. */
    boolean flush() throws IOException;

    /** Any thread: whether a {@link #flush} takes no system call, so that nothing is gained by sharing one. */
    default boolean flushesCheaply() {
        return false;
    }

    /** Writer, after a failed {@link #flush}: sleeps until there is room, an interrupt or the time is up. */
    void awaitWritable(long nanos) throws IOException;

    /** Whether it can pass heartbeats outside the stream of bytes, where they wake no thread of the peer. */
    default boolean hasPulse() {
        return false;
    }

    /** The timer: sends such a heartbeat. */
    default void pulse() throws IOException {}

    /** The timer: whether the peer has given a {@link #pulse} since the last look. */
    default boolean feelPulse() throws IOException {
        return false;
    }

    /** Names the other end, for messages. */
    String peer();

    /** The verified certificates of the other end, its own first; empty if it showed none. */
    default List<X509Certificate> peerCertificates() {
        return List.of();
    }

    /** The user who runs the other end, where the system vouches for it. */
    default Optional<String> peerUser() {
        return Optional.empty();
    }

    /** Any thread: ends the stream and wakes whoever sleeps on it. */
    void close();
}
