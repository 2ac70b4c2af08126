package dev.yonder;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/** The service of the tests about threads and time. {@link Clerk} implements it. */
public interface Desk {
    int add(int a, int b);

    /** Notes {@code name}, and returns it. */
    String note(String name);

    /** Notes {@code name}, and stays until that is released, whatever interrupts it. */
    String hold(String name);

    String holdInterruptibly(String name) throws InterruptedException;

    String holdIo(String name) throws IOException;

    /** Holds in the method itself, and then returns a finished future. */
    CompletableFuture<String> holdAsync(String name);

    /** Notes {@code name}, and returns at once a future of its release. */
    CompletableFuture<String> later(String name);

    int apply(IntUnaryOperator callback, int value);

    void holdThenRun(String name, Runnable callback);

    void holdThenFill(String name, byte[] bytes);
}
