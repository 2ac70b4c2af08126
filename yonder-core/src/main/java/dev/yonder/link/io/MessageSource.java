package dev.yonder.link.io;

import org.jspecify.annotations.Nullable;

/** Turns a link's bytes into work. Unless a method says otherwise, only the holder of the read token calls it. */
public interface MessageSource {
    /** What {@link #read} gives for bytes that bring no work. */
    Work NO_WORK = () -> {};

    /** Reads at most one message, without blocking. Returns the work that it brings, or null if there were no bytes. */
    @Nullable
    Work read();

    /** Whether anything but a lone heartbeat waits to be read. */
    boolean hasInput();

    boolean isMidFrame();

    /** Whether the last message was a reply. */
    boolean wasReply();

    /** Whether the peer has lately sent something that no caller here was waiting for. */
    boolean expectsRequests();

    /** Any thread: whether replies are due that no waiting thread will read, as those of asynchronous calls are. */
    boolean hasUnattendedCalls();

    /** Frees what reading needs. */
    void close();
}
