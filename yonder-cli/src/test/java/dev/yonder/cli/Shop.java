package dev.yonder.cli;

import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** What the tests serve. */
public class Shop {
    static final String STEERING = "a\u001b[2J\u009b\u007f\u202eé\nb";

    public enum Size {
        SMALL,
        LARGE
    }

    public record Item(String name, int count, Size size, List<String> tags) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
    public record Parcel(float weight, BigDecimal price, double[] sides, Object note) {}

    public record Order(Parcel parcel, List<Float> rates) {}

    public record Shift(Thread worker) {}

    public interface Till {
        int ring(int amount);
    }

    public int visitors = 3;

    final CountDownLatch waiting = new CountDownLatch(1);
    private final List<String> stock = new ArrayList<>(List.of("bolt"));

    public int add(int a, int b) {
        return a + b;
    }

    public String echo(String text) {
        return text;
    }

    public Object same(Object value) {
        return value;
    }

    public String kind(int value) {
        return "int";
    }

    public String kind(long value) {
        return "long";
    }

    public String kind(double value) {
        return "double";
    }

    public String kind(String value) {
        return "String";
    }

    public String kind(Item value) {
        return "Item";
    }

    public String kind(int[] value) {
        return "int[]";
    }

    public String kind(List<Integer> value) {
        return "List";
    }

    public String remove(int index) {
        return "int";
    }

    public String remove(Object item) {
        return "Object";
    }

    public CompletableFuture<String> remove(Size size) {
        return CompletableFuture.completedFuture("Size");
    }

    public String weigh(float value) {
        return "float";
    }

    public String weigh(LocalDate value) {
        return "LocalDate";
    }

    public String weigh(Object value) {
        return "Object";
    }

    public String pack(String label) {
        return label;
    }

    public float pack(Parcel parcel) {
        return parcel.weight;
    }

    public void weigh(boolean value) {}

    public String mixed(float f, char c, BigDecimal price, LocalDate day, Size size, Optional<Long> limit) {
        return List.of(f, c, price, day, size, limit).toString();
    }

    public String nested(Map<Integer, List<Float>> rows, Set<Size> sizes, short... rest) {
        return rows + " " + sizes + " " + Arrays.toString(rest);
    }

    public Item restock(Item item) {
        return new Item(item.name, item.count + 1, item.size, item.tags);
    }

    public String ship(Order order) {
        Parcel parcel = order.parcel;
        return List.of(parcel.weight, parcel.price, parcel.sides[0], parcel.note.getClass(), order.rates)
                .toString();
    }

    public List<Shift> shifts(int count) {
        return Stream.generate(() -> new Shift(Thread.currentThread()))
                .limit(count)
                .toList();
    }

    public List<String> stock() {
        return stock;
    }

    public int count(List<String> items) {
        return items == stock ? -items.size() : items.size();
    }

    public Till till() {
        int[] total = {0};
        return amount -> total[0] += amount;
    }

    public Map<String, List<Till>> tills() {
        return new LinkedHashMap<>(Map.of("front", new ArrayList<>(List.of(till()))));
    }

    public List<Object> itself() {
        List<Object> list = new ArrayList<>();
        list.add(list);
        return list;
    }

    public CompletableFuture<List<String>> later(boolean fails) {
        return fails
                ? CompletableFuture.failedFuture(new IOException("late"))
                : CompletableFuture.supplyAsync(() -> stock);
    }

    public void clear() {
        stock.clear();
    }

    public void hang() throws InterruptedException {
        waiting.countDown();
        new CountDownLatch(1).await();
    }

    public String steer(boolean fails) {
        if (fails) {
            throw new IllegalStateException(STEERING);
        }
        return STEERING;
    }

    public NdArray array(NdArray array) {
        return array;
    }

    public double[][] matrix(double[][] rows) {
        return rows;
    }

    public int length(byte[] bytes) {
        return bytes.length;
    }
}
