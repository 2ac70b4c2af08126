package dev.yonder.objects.session;

import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Statistics;
import dev.yonder.concurrent.Workers;
import java.lang.reflect.Type;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection that lasts until it is closed here: it stands for whichever real one is the latest. */
public final class Reconnecting extends RootedConnection {
    private final Redialler redialler;
    private final Map<Type, Object> roots = new ConcurrentHashMap<>();
    private final CompletableFuture<String> closeReason = new CompletableFuture<>();

    private Reconnecting(Redialler redialler) {
        this.redialler = redialler;
    }

    /**
     * Takes over {@code first}.
     *
     * @param patience how long a call waits for a new connection
     * @param listener is given the result after each reconnection
     */
    public static Connection after(
            Connection first,
            Supplier<Connection> dial,
            Duration patience,
            @Nullable Duration callTimeout,
            Consumer<Connection> listener) {
        Reconnecting lasting = new Reconnecting(new Redialler((ObjectConnection) first, dial, patience, callTimeout));
        lasting.redialler.start(() -> listener.accept(lasting));
        return lasting;
    }

    @Override
    public RemoteObject type(String name) {
        return redialler.await(redialler.deadline(null), redialler.patience()).type(name);
    }

    @Override
    public String peer() {
        return redialler.latest().peer();
    }

    @Override
    public List<X509Certificate> peerCertificates() {
        return redialler.latest().peerCertificates();
    }

    @Override
    public Optional<String> peerUser() {
        return redialler.latest().peerUser();
    }

    @Override
    public Duration ping() {
        return redialler.latest().ping();
    }

    @Override
    public Statistics statistics() {
        return redialler.latest().statistics();
    }

    @Override
    public boolean isOpen() {
        return !redialler.isClosed();
    }

    @Override
    public void onClose(Consumer<String> listener) {
        var unused = closeReason.thenAccept(reason -> Workers.run(() -> listener.accept(reason)));
    }

    @Override
    public void close() {
        try {
            redialler.close();
        } finally {
            closeReason.complete("it was closed here");
        }
    }

    @Override
    public String toString() {
        return "Reconnecting connection to " + peer();
    }

    @Override
    Object root(Type type) {
        if (!roots.containsKey(type)) {
            // Not inside the map's lock, since it waits for the peer.
            roots.putIfAbsent(type, new ReconnectingRoot(redialler, type, null).newProxy());
        }
        return Objects.requireNonNull(roots.get(type));
    }
}
