package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.AbstractThrowableAssert;

/** A thread that makes one call, and that a test can interrupt. */
final class Caller<T> {
    private final CompletableFuture<Thread> thread = new CompletableFuture<>();
    private final CompletableFuture<T> outcome;
    private volatile boolean endedInterrupted;

    Caller(Callable<T> call) {
        outcome = Peers.inThread(() -> {
            thread.complete(Thread.currentThread());
            try {
                return call.call();
            } finally {
                endedInterrupted = Thread.currentThread().isInterrupted();
            }
        });
    }

    static Caller<Boolean> of(Runnable call) {
        return new Caller<>(() -> {
            call.run();
            return true;
        });
    }

    static AbstractThrowableAssert<?, Throwable> assertFails(CompletableFuture<?> future) {
        return assertThat(future.handle((value, failure) -> failure)
                        .orTimeout(30, TimeUnit.SECONDS)
                        .join())
                .isNotNull();
    }

    Thread thread() {
        return thread.join();
    }

    Caller<T> interrupt() {
        thread().interrupt();
        return this;
    }

    T result() {
        return outcome.orTimeout(30, TimeUnit.SECONDS).join();
    }

    AbstractThrowableAssert<?, Throwable> assertFails() {
        return assertFails(outcome);
    }

    boolean endedInterrupted() {
        return endedInterrupted;
    }
}
