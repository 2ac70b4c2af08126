package dev.yonder.objects.serve;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Workers;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/** The unfinished futures that an endpoint's peers wait for. Each has one dependent here, however many wait. */
@SuppressWarnings("CollectionUndefinedEquality") // A future is equal only to itself.
public final class AwaitedFutures {
    @GuardedBy("this")
    private final IdentityHashMap<CompletableFuture<?>, Set<Runnable>> waiters = new IdentityHashMap<>();

    /** Those that still have the dependent, which cannot be taken back, though nobody waits. */
    @GuardedBy("this")
    private final Set<Object> abandoned = Collections.newSetFromMap(new WeakHashMap<>());

    /** Runs {@code waiter} on the thread that completes {@code future}, or on this one if that is done. */
    void add(CompletableFuture<?> future, Runnable waiter) {
        if (register(future, waiter)) {
            var unused = future.whenComplete((value, failure) -> take(future).forEach(Runnable::run));
        }
    }

    /**
     * Returns false if {@code waiter} has been run, or is about to be. With {@code cancel}, the future is cancelled if
     * nobody else waits for it, here or in a peer.
     */
    synchronized boolean remove(CompletableFuture<?> future, Runnable waiter, boolean cancel) {
        Set<Runnable> others = waiters.get(future);
        if (others == null || !others.remove(waiter)) {
            return false;
        }
        if (others.isEmpty()) {
            waiters.remove(future);
            abandoned.add(future);
            if (cancel && future.getNumberOfDependents() <= 1) {
                Workers.run(() -> future.cancel(true));
            }
        }
        return true;
    }

    private synchronized boolean register(CompletableFuture<?> future, Runnable waiter) {
        Set<Runnable> others = waiters.computeIfAbsent(future, first -> new LinkedHashSet<>(2));
        others.add(waiter);
        return others.size() == 1 && !abandoned.remove(future);
    }

    private synchronized Set<Runnable> take(CompletableFuture<?> future) {
        abandoned.remove(future);
        Set<Runnable> due = waiters.remove(future);
        return due == null ? Set.of() : due;
    }
}
