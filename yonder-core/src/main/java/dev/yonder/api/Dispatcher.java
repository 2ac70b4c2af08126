package dev.yonder.api;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of its peers' calls an endpoint lets overlap, and on which threads they run.
 *
 * <p>Unless it is {@link #pooled}, {@link #async} or {@link #on}, each thread that calls has a partner here: one thread that
 * runs all its calls, in order, and no others. Thread-locals and locks therefore last from one call to the next.
 * Whichever is chosen, a call that is made while serving a call runs on the thread that waits for the outer one.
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
        EXECUTOR,
        /** See {@link Dispatcher#pooled()}. */
        POOLED
    }

    private final Kind kind;
    private final @Nullable Executor executor;
    private final boolean pooled;

    private Dispatcher(Kind kind, @Nullable Executor executor, boolean pooled) {
        this.pooled = pooled;
        this.kind = kind;
        this.executor = executor;
    }

    /** One call at a time for each connection. The default for a factory. */
    public static Dispatcher inline() {
        return new Dispatcher(Kind.INLINE, null, false);
    }

    /**
     * One call at a time across all connections, as if every method were {@code synchronized} on one lock. The default
     * for one object.
     */
    public static Dispatcher shared() {
        return new Dispatcher(Kind.SHARED, null, false);
    }

    /** Calls in parallel, for thread-safe services. The default for a client's callbacks. */
    public static Dispatcher threaded() {
        return new Dispatcher(Kind.THREADED, null, false);
    }

    /** Methods that return a future on one event-loop thread, and the others {@link #inline}. */
    public static Dispatcher async() {
        return new Dispatcher(Kind.ASYNC, null, false);
    }

    /** Every call on {@code executor}, such as a UI thread's. Yonder never shuts it down. */
    public static Dispatcher on(Executor executor) {
        return new Dispatcher(Kind.EXECUTOR, Objects.requireNonNull(executor), false);
    }

    /**
     * Any thread for any call, so that callers cost no threads. It suits a service with thousands of clients that keeps
     * nothing in its threads. Calls overlap as they do by default.
     */
    public static Dispatcher pooled() {
        return new Dispatcher(Kind.POOLED, null, true);
    }

    /** Like {@link #pooled()}, with calls overlapping as {@code overlap} says: {@code pooled(threaded())}. */
    public static Dispatcher pooled(Dispatcher overlap) {
        return new Dispatcher(overlap.kind, overlap.executor, true);
    }

    /** Returns whether any thread may run any call. */
    public boolean isPooled() {
        return pooled;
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
