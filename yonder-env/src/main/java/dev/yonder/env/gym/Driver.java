package dev.yonder.env.gym;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.env.Reset;
import dev.yonder.env.support.Closing;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.Expect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the drivers share. Each method takes and returns {@link Payloads}, and runs alone. */
public abstract class Driver implements AutoCloseable {
    private final List<? extends AutoCloseable> envs;

    @GuardedBy("this")
    private boolean closed;

    Driver(List<? extends AutoCloseable> envs) {
        this.envs = envs;
    }

    /** Returns the spaces, and what else never changes. */
    public abstract Object describe();

    /** Starts episodes. */
    public abstract Object reset(String arguments);

    /** Takes actions. */
    public abstract Object step(String actions);

    /** Returns a list of pictures. */
    public abstract Object render();

    /** Has the envs closed when the JVM ends, should Python end without closing them. */
    public final void closeAtExit() {
        Runtime.getRuntime().addShutdownHook(Threads.create("env-close", () -> Closing.closeLogged(this)));
    }

    /** Closes every env once, and then throws what the first that failed has thrown. */
    @Override
    public final synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        RuntimeException failure = null;
        for (AutoCloseable env : envs) {
            try {
                env.close();
            } catch (Exception e) {
                RuntimeException thrown = e instanceof RuntimeException own ? own : new IllegalStateException(e);
                failure = Objects.requireNonNullElse(failure, thrown);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Returns the part of a description that every kind of env has. */
    static Map<String, @Nullable Object> rendering(
            @Nullable String mode, @Nullable Number fps, Map<String, ?> metadata) {
        Map<String, @Nullable Object> description = new LinkedHashMap<>();
        description.put("render_mode", mode);
        description.put("render_fps", fps);
        description.put("metadata", WireValues.copy(metadata));
        return description;
    }

    /** Reads {@code [seed, options]}. */
    static Reset readReset(@Nullable Object arguments) {
        List<?> parts = Expect.list(arguments, 2);
        return new Reset(PeerValues.optional(Long.class, parts.get(0)), null, Expect.object(parts.get(1)));
    }
}
