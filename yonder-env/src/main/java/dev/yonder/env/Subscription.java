package dev.yonder.env;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.NotRunException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.Dialect;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The latest result of an env's resets and steps, whichever client made them. A newer one replaces one that was not
 * taken, so a slow reader sees gaps and slows nobody down. Thread-safe.
 *
 * @param <O> the type of observations
 */
public final class Subscription<O> implements AutoCloseable {
    private final Handle env;

    @GuardedBy("this")
    private @Nullable List<?> latest;

    @GuardedBy("this")
    private @Nullable String ending;

    /**
     * One result.
     *
     * @param method {@code reset}, {@code reload} or {@code step}
     * @param sequence counts the env's results while anybody subscribes, from 1
     */
    public record Event<O>(String method, long sequence, Outcome<O> outcome) {}

    Subscription(Handle env) {
        this.env = env;
    }

    /**
     * Waits for a result that was not yet taken.
     *
     * @throws NotRunException once there will be no more, because this or its connection is closed
     */
    public Event<O> next() throws InterruptedException {
        return take(Deadline.NEVER).orElseThrow();
    }

    /** Like {@link #next()}, but empty if none comes in time. */
    public Optional<Event<O>> next(Duration limit) throws InterruptedException {
        return take(Deadline.after(limit));
    }

    /** Ends the subscription, and any wait for it. */
    @Override
    public void close() {
        end("it was closed");
        env.channel.unsubscribe(this);
    }

    String name() {
        return env.name;
    }

    synchronized void offer(List<?> payload) {
        if (ending == null) {
            latest = payload;
            notifyAll();
        }
    }

    synchronized void end(String reason) {
        ending = Objects.requireNonNullElse(ending, reason);
        notifyAll();
    }

    private Optional<Event<O>> take(Deadline deadline) throws InterruptedException {
        return Optional.ofNullable(await(deadline)).map(this::toEvent);
    }

    private synchronized @Nullable List<?> await(Deadline deadline) throws InterruptedException {
        while (latest == null && ending == null && !deadline.hasPassed()) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline.remainingNanos());
        }
        if (latest == null && ending != null) {
            throw new NotRunException("the subscription to " + env + " is over: " + ending, null);
        }
        List<?> taken = latest;
        latest = null;
        return taken;
    }

    private Event<O> toEvent(List<?> payload) {
        String method = Expect.string(payload.get(0));
        Object result = payload.get(2);
        Dialect dialect = env.channel.dialect();
        Outcome<O> outcome;
        if (method.equals("step")) {
            outcome = env.isBatch() ? Outcomes.batchStep(result, dialect) : Outcomes.step(result, dialect);
        } else {
            outcome = Outcomes.start(result, dialect);
        }
        return new Event<>(method, Expect.integer(payload.get(1)), outcome);
    }
}
