package dev.yonder.api;

import org.jspecify.annotations.Nullable;

/**
 * Sees each call that an endpoint makes or serves, and may add metadata to it or refuse it.
 *
 * <pre>{@code
 * Yonder.builder().intercept(call -> {
 *     long start = System.nanoTime();
 *     return failure -> record(call.name(), System.nanoTime() - start, failure);
 * });
 * }</pre>
 */
@FunctionalInterface
public interface Interceptor {
    /**
     * Runs before the call, on the thread that makes it or is about to serve it. If this throws, the call never runs,
     * and its caller gets the exception.
     *
     * @return what to tell of the rest of this call, or null
     */
    @Nullable
    Listener onCall(Call call);

    /** Hears how one call goes on. Each method runs once, and what it throws is only logged. */
    @FunctionalInterface
    interface Listener {
        /**
         * Runs on the thread of {@link Interceptor#onCall} when that is done with the call, which may go on without it.
         * This is the place to restore thread-locals.
         */
        default void onLeave() {}

        /**
         * Runs last, on any thread.
         *
         * @param failure what the call failed with, or null if it succeeded
         */
        void onEnd(@Nullable Throwable failure);
    }
}
