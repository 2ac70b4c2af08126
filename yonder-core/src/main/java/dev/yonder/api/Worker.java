package dev.yonder.api;

import java.util.concurrent.CompletableFuture;

/**
 * A child JVM that holds one object. It ends when it is closed, and when this process ends in any way.
 *
 * @param <T> the type of the object's proxy
 */
public interface Worker<T> extends AutoCloseable {
    /**
     * Returns the proxy of the object. If the child has ended and a restart is left, this starts another with a new
     * object. Earlier proxies go on failing, since their object is gone.
     *
     * @throws SpawnException if the restart fails
     */
    T proxy();

    /** Returns the process id of the newest child. */
    long pid();

    /** Returns the exit code of the newest child, once it has ended and its output has been forwarded. */
    CompletableFuture<Integer> exit();

    /** Ends the child and waits for that. One that outlasts the grace period is killed. */
    @Override
    void close();
}
