package dev.yonder.env.gym;

import dev.yonder.concurrent.Threads;
import dev.yonder.env.Reset;
import dev.yonder.env.support.Closing;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.Expect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the drivers share. Each method takes and returns {@link Payloads}, and runs alone. */
public abstract class Driver implements AutoCloseable {
    private final List<? extends AutoCloseable> envs;

    /** Held for the whole of each call. It guards all state, also that of subclasses. */
    private final ReentrantLock lock = new ReentrantLock();

    private boolean closed;

    Driver(List<? extends AutoCloseable> envs) {
        this.envs = envs;
    }

    /** Returns the spaces, and what else never changes. */
    public final Object describe() {
        return alone(() -> Payloads.of(description()));
    }

    /** Starts episodes. */
    public final Object reset(String arguments) {
        return alone(() -> start(Payloads.value(arguments)));
    }

    /** Takes actions. */
    public final Object step(String actions) {
        return alone(() -> advance(actions));
    }

    /** Returns a list of pictures. */
    public final Object render() {
        return alone(() -> Payloads.of(pictures()));
    }

    /** Closes every env once, and then throws what the first that failed has thrown. */
    @Override
    public final void close() {
        Optional<RuntimeException> failure = alone(this::closeEnvs);
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Has the envs closed when the JVM ends, should Python end without closing them. */
    public final void closeAtExit() {
        Runtime.getRuntime().addShutdownHook(Threads.create("env-close", () -> {
            // A call that is under way may be the very one that is ending the JVM, and so would never return.
            if (lock.tryLock()) {
                try {
                    Closing.closeLogged(this);
                } finally {
                    lock.unlock();
                }
            }
        }));
    }

    abstract Map<String, @Nullable Object> description();

    abstract Object start(@Nullable Object arguments);

    abstract Object advance(String actions);

    abstract List<?> pictures();

    final <T> T alone(Supplier<T> call) {
        lock.lock();
        try {
            return call.get();
        } finally {
            lock.unlock();
        }
    }

    private Optional<RuntimeException> closeEnvs() {
        List<RuntimeException> failures = new ArrayList<>();
        if (!closed) {
            closed = true;
            for (AutoCloseable env : envs) {
                try {
                    env.close();
                } catch (Exception e) {
                    failures.add(e instanceof RuntimeException own ? own : new IllegalStateException(e));
                }
            }
        }
        return failures.stream().findFirst();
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
