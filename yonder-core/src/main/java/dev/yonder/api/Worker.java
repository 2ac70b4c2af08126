package dev.yonder.api;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A child JVM that runs tasks, and may hold one object. It ends when it is closed, and when this process ends in any way.
 *
 * @param <T> the type of the object's proxy, or {@code Void} if it has no object
 */
public interface Worker<T> extends AutoCloseable {
    /**
     * Returns the proxy of the object. If the child has ended and a restart is left, this starts another with a new
     * object. Earlier proxies go on failing, since their object is gone.
     *
     * @throws SpawnException if the restart fails
     * @throws IllegalStateException if the worker was started without an object
     */
    T proxy();

    /**
     * Runs {@code task} in the child and waits. The result crosses as a call's does, so an object with a lifecycle stays
     * in the child. If the child has ended and a restart is left, this starts another first.
     *
     * @throws Exception what the task threw
     * @throws RefusedException if the task's code would run in this process, as when it captures {@code this}
     * @throws MayHaveRunException if the child ends before it has answered
     */
    <R extends @Nullable Object> R call(Task<R> task) throws Exception;

    /** Kills the child at once, and waits until it is gone. Its calls fail as after a crash. */
    void kill();

    /**
     * Kills the child if it still runs, and starts another with a new object. This uses up none of the restarts.
     *
     * @throws SpawnException if the new child fails to start
     * @throws IllegalStateException if the worker is closed
     */
    void restart();

    /** Returns the process id of the newest child. */
    long pid();

    /** Returns the exit code of the newest child, once it has ended and its output has been forwarded. */
    CompletableFuture<Integer> exit();

    /** Ends the child and waits for that. One that outlasts the grace period is killed. */
    @Override
    void close();
}
