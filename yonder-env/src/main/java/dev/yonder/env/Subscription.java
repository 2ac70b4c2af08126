package dev.yonder.env;

import dev.yonder.api.NotRunException;
import java.time.Duration;
import java.util.Optional;

/**
 * The latest result of an env's resets and steps, whichever client made them. A newer one replaces one that was not
 * taken, so a slow reader sees gaps and slows nobody down. Thread-safe.
 *
 * @param <O> the type of observations
 */
public interface Subscription<O> extends AutoCloseable {
    /**
     * One result.
     *
     * @param method {@code reset}, {@code reload} or {@code step}
     * @param sequence counts the env's results while anybody subscribes, from 1
     */
    record Event<O>(String method, long sequence, Outcome<O> outcome) {}

    /**
     * Waits for a result that was not yet taken.
     *
     * @throws NotRunException once there will be no more, because this or its connection is closed
     */
    Event<O> next() throws InterruptedException;

    /** Like {@link #next()}, but empty if none comes in time. */
    Optional<Event<O>> next(Duration limit) throws InterruptedException;

    /** Ends the subscription, and any wait for it. */
    @Override
    void close();
}
