package dev.yonder.link;

import dev.yonder.concurrent.Backoff;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code EndpointBuilder} has been set to. Yonder's other modules read it from here, because any method that
 * they could call on the builder itself would be public API.
 *
 * @param waitForServer how long a client keeps trying to connect, or null for one try
 */
public record BuilderSettings(LinkOptions links, @Nullable Duration waitForServer) {
    private static volatile @Nullable Function<Object, BuilderSettings> accessor;

    /** {@code EndpointBuilder} calls this when its class is initialized, which is before any builder exists. */
    public static void setAccessor(Function<Object, BuilderSettings> function) {
        accessor = function;
    }

    /** Returns the present settings of {@code builder}, which must be an {@code EndpointBuilder}. */
    public static BuilderSettings of(Object builder) {
        return Objects.requireNonNull(accessor).apply(builder);
    }

    /** Runs {@code connect}, and again for as long as {@link #waitForServer} says. */
    public <T> T onceServerIsUp(Supplier<T> connect) {
        return waitForServer == null ? connect.get() : Backoff.persist(waitForServer, connect);
    }
}
