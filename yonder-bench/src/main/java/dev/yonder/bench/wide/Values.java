package dev.yonder.bench.wide;

import dev.yonder.api.RemoteRecord;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Data of any size. */
final class Values {
    private static final int ROW = 16;

    private Values() {}

    static String ascii(int length) {
        return "some text.".repeat(length / 10);
    }

    static String unicode(int length) {
        return "größe 大小😀".repeat(length / 10);
    }

    static Map<String, Integer> map(int size) {
        return IntStream.range(0, size).boxed().collect(Collectors.toUnmodifiableMap(Values::word, i -> i));
    }

    static String[] words(int count) {
        return IntStream.range(0, count).mapToObj(Values::word).toArray(String[]::new);
    }

    static List<Store.Order> orders(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Store.Order(
                        i,
                        new Store.Customer(word(i), i % 2 == 0),
                        List.of(new Store.Line("bolt", i / 8.0), new Store.Line("nut", i / 4.0))))
                .toList();
    }

    static Object plainOrders(int count) {
        return orders(count).stream()
                .map(order -> Map.of(
                        "id", order.id(),
                        "customer",
                                Map.of(
                                        "name",
                                        order.customer().name(),
                                        "member",
                                        order.customer().member()),
                        "lines",
                                order.lines().stream()
                                        .map(line -> Map.of("article", line.article(), "price", line.price()))
                                        .toList()))
                .toList();
    }

    static double[][] rows(int count) {
        Random random = new Random(count);
        return Stream.generate(() -> random.doubles(ROW).toArray()).limit(count).toArray(double[][]::new);
    }

    static Object plainRows(int count) {
        return Stream.of(rows(count)).map(NdArray::wrap).toList();
    }

    /** Compares values that may have lost their Java types: an integer its width, a record its class. */
    static boolean same(@Nullable Object sent, @Nullable Object received) {
        if (sent instanceof Integer number && received instanceof Long wider) {
            return number.longValue() == wider;
        }
        if (sent instanceof List<?> list && received instanceof List<?> other) {
            return list.size() == other.size()
                    && IntStream.range(0, list.size()).allMatch(i -> same(list.get(i), other.get(i)));
        }
        if (sent instanceof Map<?, ?> map && received instanceof Map<?, ?> other) {
            return map.size() == other.size()
                    && map.entrySet().stream().allMatch(entry -> same(entry.getValue(), other.get(entry.getKey())));
        }
        if (sent instanceof Record && received instanceof RemoteRecord other) {
            return same(components(sent), other.components());
        }
        return Objects.deepEquals(sent, received);
    }

    private static Map<String, Object> components(Object record) {
        Map<String, Object> components = new HashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                components.put(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component + " cannot be read", e);
            }
        }
        return components;
    }

    private static String word(int i) {
        return "word-" + i;
    }
}
