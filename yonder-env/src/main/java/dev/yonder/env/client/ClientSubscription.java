package dev.yonder.env.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.NotRunException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.env.Outcome;
import dev.yonder.env.Subscription;
import dev.yonder.env.protocol.Outcomes;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.Dialect;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the latest event of one env, and decodes it only when it is taken. */
final class ClientSubscription<O> implements Subscription<O> {
    private final ResourceStub env;
    private final Consumer<ClientSubscription<?>> unsubscribe;

    @GuardedBy("this")
    private @Nullable List<?> latest;

    @GuardedBy("this")
    private @Nullable String ending;

    ClientSubscription(ResourceStub env, Consumer<ClientSubscription<?>> unsubscribe) {
        this.unsubscribe = unsubscribe;
        this.env = env;
    }

    @Override
    public Event<O> next() throws InterruptedException {
        return take(Deadline.NEVER).orElseThrow();
    }

    @Override
    public Optional<Event<O>> next(Duration limit) throws InterruptedException {
        return take(Deadline.after(limit));
    }

    @Override
    public void close() {
        end("it was closed");
        unsubscribe.accept(this);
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
        Dialect dialect = env.dialect();
        Outcome<O> outcome;
        if (method.equals("step")) {
            outcome = env.isBatch() ? Outcomes.batchStep(result, dialect) : Outcomes.step(result, dialect);
        } else {
            outcome = Outcomes.start(result, dialect);
        }
        return new Event<>(method, Expect.integer(payload.get(1)), outcome);
    }
}
