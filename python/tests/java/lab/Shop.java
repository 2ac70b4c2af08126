package lab;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A plain class with one of everything. */
@SuppressWarnings({"ArrayRecordComponent", "DoNotCallSuggester"}) // Both are among what is tested.
public final class Shop {
    public enum Size {
        SMALL,
        LARGE
    }

    public record Item(String name, double price, Size size) {}

    public record Delivery(Item item, Instant at, BigDecimal cost, URI origin, int[] counts, List<String> notes) {}

    public interface Listener {
        void onSale(Item item);

        int priority();
    }

    public static final class SoldOut extends IllegalStateException {
        public final String item;

        SoldOut(String item, Throwable cause) {
            super("no " + item + " left", cause);
            this.item = item;
        }
    }

    public static final class Till implements AutoCloseable {
        public boolean open = true;

        @Override
        public void close() {
            open = false;
        }
    }

    public String owner = "nobody";
    public final int floors = 2;

    private final List<Integer> numbers = new ArrayList<>();
    private final Map<Long, String> names = new LinkedHashMap<>();
    private final Set<String> tags = new TreeSet<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final Semaphore entered = new Semaphore(0);
    private final CompletableFuture<Item> ordered = new CompletableFuture<>();

    public int add(int a, int b) {
        return a + b;
    }

    public Tables tables() {
        return new Tables();
    }

    public Object echo(Object value) {
        return value;
    }

    public String classOf(Object value) {
        return value.getClass().getSimpleName();
    }

    public String join(String from, Object... parts) {
        return from + List.of(parts);
    }

    public Item discount(Item item, double rate) {
        return new Item(item.name, item.price * (1 - rate), item.size);
    }

    public List<Item> catalogue(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Item("item" + i, i, Size.SMALL))
                .toList();
    }

    public Map<String, List<Delivery>> deliveries() {
        Delivery delivery = new Delivery(
                new Item("bolt", 0.5, Size.LARGE),
                Instant.ofEpochSecond(86_400, 123_456_789),
                new BigDecimal("1.50"),
                URI.create("urn:depot"),
                new int[] {1, 2},
                new ArrayList<>(List.of("fragile")));
        return new LinkedHashMap<>(Map.of("monday", new ArrayList<>(List.of(delivery))));
    }

    public Optional<String> shout(Optional<String> text) {
        return text.map(word -> word + "!");
    }

    public List<Integer> numbers(int count) {
        numbers.clear();
        IntStream.range(0, count).forEach(numbers::add);
        return numbers;
    }

    public Map<Long, String> names() {
        return names;
    }

    public Set<String> tags() {
        return tags;
    }

    public Iterator<Integer> countdown(int from) {
        return IntStream.iterate(from, i -> i - 1).map(i -> i + 0 / i).iterator();
    }

    public int total(Iterable<Integer> values) {
        int total = 0;
        for (int value : values) {
            total += value;
        }
        return total;
    }

    public Till till() {
        return new Till();
    }

    public void sell(String item) {
        throw new SoldOut(item, new ArithmeticException("count is 0"));
    }

    public void read(String path) throws IOException {
        throw new FileNotFoundException(path);
    }

    public int apply(IntUnaryOperator operator, int value) {
        return operator.applyAsInt(value);
    }

    public IntUnaryOperator adder(int amount) {
        return value -> value + amount;
    }

    public String caught(Runnable task) {
        try {
            task.run();
            return "nothing";
        } catch (IllegalArgumentException e) {
            return e.getMessage();
        }
    }

    public String arity(Function<String, String> function) {
        return function.apply("one");
    }

    public String arity(BiFunction<String, String, String> function) {
        return function.apply("one", "two");
    }

    public String submit(Runnable task) {
        return "Runnable";
    }

    public String submit(Callable<?> task) {
        return "Callable";
    }

    public List<Listener> listeners() {
        return listeners;
    }

    public CompletableFuture<Integer> announce(Item item) {
        return CompletableFuture.supplyAsync(() -> {
            listeners.forEach(listener -> listener.onSale(item));
            return listeners.stream().mapToInt(Listener::priority).sum();
        });
    }

    public CompletableFuture<Item> order() {
        return ordered;
    }

    public List<CompletableFuture<Item>> orders() {
        return List.of(ordered);
    }

    public boolean deliver(Item item) {
        return ordered.complete(item);
    }

    public CompletableFuture<Item> unavailable(String item) {
        return CompletableFuture.supplyAsync(() -> {
            throw new SoldOut(item, null);
        });
    }

    public boolean cancelOrder() {
        return ordered.cancel(false);
    }

    public CompletableFuture<Item> shipment() {
        return ordered.thenApply(item -> item);
    }

    public boolean isOrderCancelled() {
        return ordered.isCancelled();
    }

    public CompletableFuture<Integer> twice(CompletableFuture<Integer> number) {
        return number.thenApply(value -> 2 * value);
    }

    /** Gets a permit whenever {@link #block} starts. */
    public Semaphore entered() {
        return entered;
    }

    public void block() throws InterruptedException {
        entered.release();
        Thread.sleep(Long.MAX_VALUE);
    }
}
