package dev.yonder.objects;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Statistics;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Workers;
import dev.yonder.objects.types.JavaType;
import java.io.IOException;
import java.lang.reflect.Type;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session as its users see it. */
final class ObjectConnection extends RootedConnection {
    final Session session;
    private final CompletableFuture<String> closeReason = new CompletableFuture<>();

    /** What became of the peer's process, where that is known. */
    volatile @Nullable Supplier<@Nullable String> fate;

    /** Completes when the peer takes no more calls, which may be a grace period before the connection ends. */
    final CompletableFuture<String> retired = new CompletableFuture<>();

    private volatile boolean replaced;

    ObjectConnection(Session session) {
        this.session = session;
    }

    @Override
    public String peer() {
        return session.link.peer();
    }

    @Override
    public List<X509Certificate> peerCertificates() {
        return session.link.peerCertificates();
    }

    @Override
    public Optional<String> peerUser() {
        return session.link.peerUser();
    }

    @Override
    public Duration ping() {
        long start = System.nanoTime();
        new RemoteCall(session, Session.PING).call(Session.PING, JavaType.ANY);
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public Statistics statistics() {
        return new Statistics(
                session.exports.size(),
                session.imports.size(),
                session.link.outgoing().size(),
                session.link.incoming().all().size(),
                session.exports.byType(),
                session.link.outgoingTotals(),
                session.link.incomingTotals());
    }

    @Override
    public boolean isOpen() {
        return !session.link.isClosed();
    }

    @Override
    public void onClose(Consumer<String> listener) {
        var unused = closeReason.thenAccept(reason -> Workers.run(() -> listener.accept(reason)));
    }

    @Override
    public void close() {
        try {
            Deadline.after(session.endpoint.links.options().closeGrace()).limit(() -> Deferred.before(null));
        } finally {
            session.link.close();
        }
    }

    @Override
    public String toString() {
        return "Connection to " + peer();
    }

    /** Puts the fate of the peer's process into a failure that the end of the connection caused. */
    YonderException explain(YonderException e) {
        Supplier<@Nullable String> known = fate;
        String reason = known != null && e.getCause() instanceof IOException && !isOpen() ? known.get() : null;
        if (reason == null) {
            return e;
        }
        return e.mayHaveRun()
                ? new MayHaveRunException(reason + "; the call may have run", e.getCause())
                : new NotRunException(reason + "; the call never ran", e.getCause());
    }

    /** Makes its proxies stale, since another connection has taken its place. */
    void markReplaced() {
        fate = this::staleness;
        replaced = true;
    }

    /** Sent over the new connection, a stale proxy would arrive as a stranger rather than as its original. */
    void requireFresh() {
        if (replaced) {
            throw new RefusedException(staleness());
        }
    }

    private String staleness() {
        return "the connection to " + peer() + " was replaced (" + retired.join()
                + "), so the proxies that came from it are stale; get them again from the root";
    }

    void closed(String reason) {
        retired.complete(reason);
        closeReason.complete(reason);
        if (session.endpoint.service == null) {
            session.endpoint.scheduler.close();
        }
    }

    @Override
    Object root(Type type) {
        JavaType declared = type instanceof Class<?> raw ? JavaType.erased(raw) : JavaType.of(type);
        return Objects.requireNonNull(
                new RemoteCall(session, "root").call(Requests.ROOT, declared), "the peer sent no root");
    }
}
