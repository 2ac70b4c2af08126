package dev.yonder.objects.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.Connection;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.concurrent.Backoff;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Durations;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replaces a client's connection, in the background, as soon as it ends or its server says that it is closing. */
final class Redialler {
    /** A connection that ends sooner than this counts as a failed try, so that a crashing server is not hammered. */
    private static final long SETTLED = TimeUnit.SECONDS.toNanos(1);

    private final Supplier<Connection> dial;
    private final Duration patience;
    private final @Nullable Duration callTimeout;
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private volatile ObjectConnection latest;
    private volatile boolean closed;

    /** The latest, and those before it whose last calls are still running. */
    @GuardedBy("this")
    private final Set<Connection> open = new HashSet<>();

    @GuardedBy("this")
    private @Nullable RuntimeException lastFailure;

    Redialler(ObjectConnection first, Supplier<Connection> dial, Duration patience, @Nullable Duration callTimeout) {
        this.latest = first;
        this.dial = dial;
        this.patience = patience;
        this.callTimeout = callTimeout;
    }

    void start(Runnable listener) {
        adopt(latest, new Backoff(), listener);
    }

    ObjectConnection latest() {
        return latest;
    }

    boolean isClosed() {
        return closed;
    }

    /** The deadline of a call that starts now, through a proxy that may have a {@code timeout} of its own. */
    Deadline deadline(@Nullable Duration timeout) {
        return Deadline.forCall(timeout != null ? timeout : callTimeout);
    }

    /** When a call that starts now stops waiting for a connection, whatever its deadline. */
    Deadline patience() {
        return Deadline.after(patience);
    }

    /** Returns a connection that takes calls; while this closes, the last one. */
    synchronized ObjectConnection await(Deadline deadline, Deadline giveUp) {
        while (!closed && latest.retired.isDone()) {
            RuntimeException failure = lastFailure;
            String state = "the call never ran: the connection to " + latest.peer() + " is down ("
                    + (failure != null ? failure.getMessage() : latest.retired.join()) + ")";
            if (failure != null && !(failure instanceof NotRunException)) {
                throw new RefusedException(state, failure, false);
            } else if (deadline.hasPassed()) {
                throw new TimedOutException(state + ", and the deadline has passed", failure, false);
            } else if (giveUp.hasPassed()) {
                String message =
                        state + ", and was not back within " + Durations.text(patience) + "; see waitForServer";
                throw new NotRunException(message, new IOException(message, failure));
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline.orSooner(giveUp).remainingNanos());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new NotRunException(state + ", and the wait was interrupted", e);
            }
        }
        if (closed && !latest.isOpen()) {
            String message = "the call never ran: the connection to " + latest.peer() + " was closed here";
            throw new NotRunException(message, new IOException(message));
        }
        return latest;
    }

    void close() {
        List<Connection> ending;
        synchronized (this) {
            closed = true;
            ending = List.copyOf(open);
            notifyAll();
        }
        ending.forEach(Connection::close);
    }

    /** Returns false if it is too late for that. */
    private synchronized boolean adopt(ObjectConnection connection, Backoff backoff, Runnable listener) {
        if (closed) {
            return false;
        }
        latest = connection;
        lastFailure = null;
        open.removeIf(other -> !other.isOpen());
        open.add(connection);
        notifyAll();
        long born = System.nanoTime();
        var unused = connection.retired.thenRun(
                () -> tryAfterPause(System.nanoTime() - born < SETTLED ? backoff : new Backoff(), listener));
        return true;
    }

    private void tryAfterPause(Backoff backoff, Runnable listener) {
        if (!closed) {
            Timer.after(backoff.nextNanos(), () -> Workers.run(() -> tryNow(backoff, listener)));
        }
    }

    private void tryNow(Backoff backoff, Runnable listener) {
        ObjectConnection next = closed ? null : dial();
        if (next == null) {
            tryAfterPause(backoff, listener);
            return;
        }
        latest.markReplaced();
        if (adopt(next, backoff, listener)) {
            listener.run();
        } else {
            next.close();
        }
    }

    /** An endpoint finds classes through the loader of the thread that makes it. */
    private @Nullable ObjectConnection dial() {
        Thread worker = Thread.currentThread();
        ClassLoader own = worker.getContextClassLoader();
        worker.setContextClassLoader(loader);
        try {
            return (ObjectConnection) dial.get();
        } catch (RuntimeException e) {
            synchronized (this) {
                lastFailure = e;
                notifyAll();
            }
            return null;
        } finally {
            worker.setContextClassLoader(own);
        }
    }
}
