package dev.yonder.spawn;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.Connection;
import dev.yonder.api.SpawnException;
import dev.yonder.api.Statistics;
import dev.yonder.api.Task;
import dev.yonder.api.Worker;
import dev.yonder.api.YonderException;
import dev.yonder.objects.proxy.Proxies;
import dev.yonder.objects.session.Endpoint;
import dev.yonder.objects.types.Operation;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parent's side of a worker: it starts a child, has it construct the object, and replaces it after a crash. */
public final class Supervisor<T> implements Worker<T> {
    private final Launch launch;
    private final Function<String, Connection> connector;
    private final Class<T> api;
    private final @Nullable Object[] arguments;
    private volatile Life<T> life;

    @GuardedBy("this")
    private int restartsLeft;

    @GuardedBy("this")
    private boolean isClosed;

    private record Life<T>(
            Child child, Connection connection, @Nullable T proxy) {}

    public Supervisor(
            Launch launch,
            Function<String, Connection> connector,
            Class<T> api,
            @Nullable Object[] arguments,
            int restarts) {
        this.launch = launch;
        this.connector = connector;
        this.api = api;
        this.arguments = arguments;
        this.restartsLeft = restarts;
        this.life = start();
    }

    @Override
    public T proxy() {
        T proxy = current().proxy;
        if (proxy == null) {
            throw new IllegalStateException(this + " has no object; use call(...), or start it with spawn(...)");
        }
        return proxy;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The result was unboxed as the task's own result type.
    public <R extends @Nullable Object> R call(Task<R> task) {
        return (R) Endpoint.call(current().connection, task);
    }

    @Override
    public void kill() {
        Life<T> killed = life;
        killed.child.kill();
        try {
            killed.connection.ping();
        } catch (YonderException expected) {
            // The connection has now seen the loss, so later calls can say that they never ran.
        }
    }

    @Override
    public synchronized void restart() {
        if (isClosed) {
            throw new IllegalStateException(this + " is closed");
        }
        kill();
        life = start();
    }

    /** Whether the newest child can still be called. */
    public boolean isAlive() {
        Life<T> current = life;
        return current.connection.isOpen() && current.child.isAlive();
    }

    /** Whether this process has a proxy of one of the child's objects, or awaits an answer from it. */
    public boolean hasReferences() {
        Statistics statistics = life.connection.statistics();
        return statistics.imports() > 0 || statistics.pendingCalls() > 0;
    }

    @Override
    public long pid() {
        return life.child.pid();
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return life.child.exit();
    }

    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
        }
        try {
            life.connection.close();
        } finally {
            life.child.stop();
        }
    }

    @Override
    public String toString() {
        return "Worker " + pid() + (launch.className() == null ? "" : " of " + launch.className());
    }

    private Life<T> current() {
        Life<T> current = life;
        return current.connection.isOpen() && current.child.isAlive() ? current : replace(current);
    }

    private synchronized Life<T> replace(Life<T> ended) {
        if (life.child == ended.child && restartsLeft > 0 && !isClosed) {
            restartsLeft--;
            ended.child.stop();
            life = start();
        }
        return life;
    }

    private Life<T> start() {
        Child child;
        try {
            child = new Child(launch);
        } catch (IOException e) {
            throw failure(String.valueOf(e.getMessage()), e);
        }
        // The child needs a while anyway.
        if (launch.className() != null) {
            Proxies.prepare(api);
        }
        Connection connection = connect(child);
        try {
            Endpoint.explainLoss(connection, child::fate);
            child.rendezvous.remove();
            Life<T> started = new Life<>(child, connection, launch.className() == null ? null : construct(connection));
            // A child that nobody can reach any more is of no use.
            connection.onClose(reason -> child.stop());
            return started;
        } catch (Throwable e) {
            connection.close();
            child.stop();
            String problem = e instanceof YonderException ? e.getMessage() : "its constructor threw " + e;
            throw failure(problem + child.lastWords(), e);
        }
    }

    private T construct(Connection connection) {
        connection.root().call(Operation.CONSTRUCTOR, arguments);
        return Proxies.asDeclared(connection.root(), api);
    }

    private Connection connect(Child child) {
        try {
            child.awaitReady();
            return connector.apply(child.rendezvous.address());
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            String fate = child.fate();
            child.kill();
            String problem = e instanceof InterruptedException ? "this thread was interrupted" : e.getMessage();
            throw failure((fate != null ? fate : problem) + child.lastWords(), fate != null ? null : e);
        }
    }

    private SpawnException failure(String problem, @Nullable Throwable cause) {
        return new SpawnException(
                "Cannot spawn " + Objects.requireNonNullElse(launch.className(), "a worker") + ": " + problem, cause);
    }
}
