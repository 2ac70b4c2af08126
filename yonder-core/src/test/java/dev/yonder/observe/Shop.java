package dev.yonder.observe;

import dev.yonder.Yonder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A service with a method for each way of calling. */
public class Shop {
    final List<String> visitors = new CopyOnWriteArrayList<>();
    final CompletableFuture<String> delivery = new CompletableFuture<>();

    public String user() {
        return Yonder.metadata().get("user");
    }

    public void visit() {
        visitors.add(user());
    }

    public String ask(Supplier<String> customer) {
        return customer.get();
    }

    public CompletableFuture<String> order() {
        return delivery;
    }

    public Shop branch() {
        return this;
    }

    public List<String> basket() {
        return new ArrayList<>();
    }

    public int fail(String reason) {
        throw new IllegalStateException(reason);
    }
}
