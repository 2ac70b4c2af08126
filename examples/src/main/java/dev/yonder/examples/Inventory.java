package dev.yonder.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A plain class: no interface, no annotation, and not a word of Yonder. */
public class Inventory {
    private final List<String> items = new ArrayList<>();
    private final List<Consumer<String>> listeners = new ArrayList<>();

    public long processId() {
        return ProcessHandle.current().pid();
    }

    public List<String> items() {
        return items;
    }

    public int count() {
        return items.size();
    }

    public void onTaken(Consumer<String> listener) {
        listeners.add(listener);
    }

    public void take(String item) {
        if (!items.remove(item)) {
            throw new NoSuchElementException("there is no " + item);
        }
        listeners.forEach(listener -> listener.accept(item));
    }

    public CompletableFuture<String> order(String item) {
        return new CompletableFuture<String>().completeOnTimeout(item + " delivered", 100, TimeUnit.MILLISECONDS);
    }

    public float[] weights(int count) {
        float[] weights = new float[count];
        Arrays.fill(weights, 0.5f);
        return weights;
    }
}
