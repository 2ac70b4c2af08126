package dev.yonder.api;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides on which thread, and in what order, an endpoint runs its peers' calls. Whichever is chosen, a call that is
 * made while serving a call runs on the thread that waits for the outer one.
 */
public final class Dispatcher {
    /** The ways of dispatching. */
    public enum Kind {
        /** See {@link Dispatcher#inline}. */
        INLINE,
        /** See {@link Dispatcher#shared}. */
        SHARED,
        /** See {@link Dispatcher#threaded}. */
        THREADED,
        /** See {@link Dispatcher#async}. */
        ASYNC,
        /** See {@link Dispatcher#on}. */
        EXECUTOR
    }

    private final Kind kind;
    private final @Nullable Executor executor;

    private Dispatcher(Kind kind, @Nullable Executor executor) {
        this.kind = kind;
        this.executor = executor;
    }

    /** One call at a time for each connection, on the thread that read it. The default for a factory. */
    public static Dispatcher inline() {
        return new Dispatcher(Kind.INLINE, null);
    }

    /**
     * One call at a time across all connections, as if every method were {@code synchronized} on one lock. The default
     * for one object.
     */
    public static Dispatcher shared() {
        return new Dispatcher(Kind.SHARED, null);
    }

    /** Calls in parallel, for thread-safe services. The default for a client's callbacks. */
    public static Dispatcher threaded() {
        return new Dispatcher(Kind.THREADED, null);
    }

    /** Methods that return a future on one event-loop thread, and the others {@link #inline}. */
    public static Dispatcher async() {
        return new Dispatcher(Kind.ASYNC, null);
    }

    /** Every call on {@code executor}, such as a UI thread's. Yonder never shuts it down. */
    public static Dispatcher on(Executor executor) {
        return new Dispatcher(Kind.EXECUTOR, Objects.requireNonNull(executor));
    }

    /** Returns which way this is. */
    public Kind kind() {
        return kind;
    }

    /** Returns the executor given to {@link #on}. */
    public Optional<Executor> executor() {
        return Optional.ofNullable(executor);
    }
}
