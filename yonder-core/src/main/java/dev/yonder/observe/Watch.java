package dev.yonder.observe;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.Call;
import dev.yonder.api.Connection;
import dev.yonder.api.Interceptor;
import dev.yonder.objects.model.Kind;
import dev.yonder.protocol.PeerText;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call on its way through the interceptors. After {@link #begin}, the same thread owes it {@link #leave} and any
 * thread {@link #end}. Those two may come in either order; the listeners hear them in that one.
 */
public final class Watch implements Call {
    private final Connection connection;
    private final boolean incoming;
    private final Kind kind;
    private final String name;
    private final List<Interceptor.Listener> listeners = new ArrayList<>(2);
    private Map<String, String> metadata;
    private boolean begun;

    @GuardedBy("this")
    private boolean left;

    @GuardedBy("this")
    private boolean ended;

    @GuardedBy("this")
    private @Nullable Throwable failure;

    public Watch(Connection connection, boolean incoming, Kind kind, String name, Map<String, String> metadata) {
        this.connection = connection;
        this.incoming = incoming;
        this.kind = kind;
        this.name = name;
        this.metadata = metadata;
    }

    /** Asks the interceptors. If one throws, so does this, and the call has ended. */
    public void begin(Observer observer) {
        try {
            for (Interceptor interceptor : observer.interceptors()) {
                Interceptor.Listener listener = interceptor.onCall(this);
                if (listener != null) {
                    listeners.add(listener);
                }
            }
        } catch (Throwable refusal) {
            finish(refusal);
            throw refusal;
        } finally {
            begun = true;
        }
    }

    /** Runs all the rest of the call on this thread. */
    public <T extends @Nullable Object> T complete(Supplier<T> rest) {
        T result;
        try {
            result = rest.get();
        } catch (Throwable thrown) {
            finish(thrown);
            throw thrown;
        }
        finish(null);
        return result;
    }

    /** The same as {@link #complete}, without a result. */
    public void run(Runnable rest) {
        complete(() -> {
            rest.run();
            return this;
        });
    }

    /** Both {@link #end} and {@link #leave}. */
    public void finish(@Nullable Throwable thrown) {
        end(thrown);
        leave();
    }

    public void leave() {
        tell(Interceptor.Listener::onLeave);
        Throwable outcome;
        synchronized (this) {
            left = true;
            if (!ended) {
                return;
            }
            outcome = failure;
        }
        tell(listener -> listener.onEnd(outcome));
    }

    /** Only the first outcome counts. */
    public void end(@Nullable Throwable thrown) {
        synchronized (this) {
            if (ended) {
                return;
            }
            ended = true;
            failure = thrown;
            if (!left) {
                return;
            }
        }
        tell(listener -> listener.onEnd(thrown));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public boolean isIncoming() {
        return incoming;
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public Map<String, String> metadata() {
        return Collections.unmodifiableMap(metadata);
    }

    @Override
    public void putMetadata(String key, String value) {
        if (incoming || begun) {
            throw new IllegalStateException(name + ": metadata can be added only to an outgoing call, inside onCall");
        }
        Map<String, String> more = new HashMap<>(metadata);
        more.put(Objects.requireNonNull(key, "name"), Objects.requireNonNull(value, "value"));
        metadata = more;
    }

    @Override
    public String toString() {
        return name + (incoming ? " from " : " to ") + connection.peer();
    }

    private void tell(Consumer<Interceptor.Listener> news) {
        for (int i = listeners.size() - 1; i >= 0; i--) {
            try {
                news.accept(listeners.get(i));
            } catch (RuntimeException | Error e) {
                System.getLogger("dev.yonder")
                        .log(Level.WARNING, "An interceptor's listener failed:" + PeerText.trace(e));
            }
        }
    }
}
