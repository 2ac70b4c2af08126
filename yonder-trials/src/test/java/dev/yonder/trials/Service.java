package dev.yonder.trials;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/** What the trials call. It has no state, so each answer follows from the arguments alone. */
public interface Service {
    record Item(int number, String name) {}

    default int add(int a, int b) {
        return a + b;
    }

    default int apply(IntUnaryOperator callback, int value) {
        return callback.applyAsInt(value);
    }

    default int visit(ToIntFunction<List<Integer>> visitor, int value) {
        return visitor.applyAsInt(listOf(value));
    }

    default CompletableFuture<Integer> twice(CompletableFuture<Integer> value) {
        return value.thenApply(number -> 2 * number);
    }

    default List<Integer> listOf(int value) {
        return new ArrayList<>(List.of(value, value + 1));
    }

    default List<Item> echo(List<Item> items) {
        return items;
    }

    default void negate(int[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = -numbers[i];
        }
    }

    default byte[] download(int length) {
        return new byte[length];
    }

    default int upload(byte[] bytes) {
        return bytes.length;
    }

    default void raise(String message) {
        throw new IllegalStateException(message);
    }

    default long sleep(long millis, Runnable first) throws InterruptedException {
        first.run();
        Thread.sleep(millis);
        return millis;
    }

    /** Takes a client's own service, so that a server can call a client as a client would call it. */
    default void meet(Service client) {}

    final class Plain implements Service {}
}
