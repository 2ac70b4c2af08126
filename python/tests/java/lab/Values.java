package lab;

import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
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
