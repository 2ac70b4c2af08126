package lab;

import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Methods that tell exactly what Java was given, and collections that do not declare what they hold. */
public final class Values {
    public record Row(long userId, double score) {}

    private static final Map<String, Object> SEVENS = Map.ofEntries(
            Map.entry("Integer", 7),
            Map.entry("Long", 7L),
            Map.entry("Short", (short) 7),
            Map.entry("Byte", (byte) 7),
            Map.entry("BigInteger", BigInteger.valueOf(7)),
            Map.entry("Float", 7f),
            Map.entry("Double", 7d),
            Map.entry("Character", '7'),
            Map.entry("Size", Shop.Size.SMALL));

    public String show(Object value) {
        return value == null ? "null" : value.getClass().getSimpleName() + " " + value;
    }

    public List<String> showAll(Collection<?> values) {
        return values.stream().map(this::show).sorted().toList();
    }

    public String row(Row row) {
        return row.toString();
    }

    public String rows(List<Row> rows) {
        return rows.toString();
    }

    public String fetch(Supplier<Row> source) {
        return row(source.get());
    }

    public String either(Row row) {
        return "Row";
    }

    public String either(Shop.Item item) {
        return "Item";
    }

    public String text(String text) {
        return text;
    }

    public String size(Shop.Size size) {
        return size.name();
    }

    public String doubles(double[] values) {
        return Arrays.toString(values);
    }

    public String longs(long[] values) {
        return Arrays.toString(values);
    }

    public long primitive() {
        return 7;
    }

    public List<Object> list(String type) {
        return new ArrayList<>(List.of(SEVENS.get(type)));
    }

    public Set<?> set(String type) {
        return new HashSet<>(list(type));
    }

    public Map<?, ?> map(String type, boolean sorted) {
        Map<Object, String> map = sorted ? new TreeMap<>() : new HashMap<>();
        map.put(SEVENS.get(type), "old");
        return map;
    }

    public record Boxes(Long id, Short small, Float weight, Character grade, BigInteger big) {}

    public Boxes boxes() {
        return new Boxes(7L, (short) 7, 7f, '7', BigInteger.valueOf(7));
    }

    public List<Boxes> manyBoxes() {
        return Collections.nCopies(20, boxes());
    }

    public Map<Long, Float> declared(boolean canChange) {
        return canChange ? new HashMap<>(Map.of(7L, 7f)) : Map.of(7L, 7f);
    }

    public CompletableFuture<Optional<Long>> later() {
        return CompletableFuture.supplyAsync(() -> Optional.of(7L));
    }

    public String offer(Function<Long, String> callee) {
        return callee.apply(7L);
    }

    public String pick(int number) {
        return "int";
    }

    public String pick(long number) {
        return "long";
    }

    public String pick(double number) {
        return "double";
    }

    public String pick(String text) {
        return "String";
    }

    public String pick(Object value) {
        return "Object";
    }

    /** It is no collection, and takes {@code Object} in its lookups, as caches and multimaps do. */
    public static class Index<K, V> {
        private final Map<K, V> entries = new HashMap<>();

        public void put(K key, V value) {
            entries.put(key, value);
        }

        public boolean hasKey(Object key) {
            return entries.containsKey(key);
        }

        public boolean hasValue(Object value) {
            return entries.containsValue(value);
        }

        public boolean mentions(Object either) {
            return hasKey(either) || hasValue(either);
        }
    }

    public static final class Names extends Index<Long, String> {
        @Override
        public boolean hasKey(Object id) {
            return super.hasKey(id);
        }
    }

    public static final class Bag extends ArrayList<Object> {
        private static final long serialVersionUID = 1;

        public int frequency(Object element) {
            return Collections.frequency(this, element);
        }
    }

    public Names names() {
        return new Names();
    }

    public Index<Long, Integer> counts() {
        return new Index<>();
    }

    public Index<List<Long>, Shop.Size> sizes() {
        return new Index<>();
    }

    public Bag bag(String type) {
        Bag bag = new Bag();
        bag.add(SEVENS.get(type));
        return bag;
    }

    public Map<Object, Object> byList() {
        return new HashMap<>(Map.of(List.of(1L, "a"), 7L));
    }

    public Map<String, List<Integer>> columns() {
        return new TreeMap<>(Map.of("a", new ArrayList<>(List.of(1, 2)), "b", List.of(3, 4)));
    }

    public Map<Instant, Duration> ticks() {
        return new TreeMap<>(Map.of(
                Instant.ofEpochSecond(0, 1),
                Duration.ofNanos(-1),
                Instant.ofEpochSecond(0, 2),
                Duration.ofNanos(1500)));
    }

    public Path path(String text) {
        return Path.of(text);
    }

    public boolean areSame(Object one, Object other) {
        return one == other;
    }

    public String convertEach(Map<String, Long> one, Map<String, Double> other, Row row) {
        return showAll(one.values()) + " " + showAll(other.values()) + " " + row;
    }

    public List<Object> passTwice(BiFunction<Object, Object, Object> callee) {
        return List.of(Map.of("a", 1), List.of(1), Set.of(1), new HashMap<>(), new int[1]).stream()
                .map(value -> callee.apply(value, value))
                .toList();
    }
}
