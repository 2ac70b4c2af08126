package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What is copied out of a collection, or as one, behaves as its original does. */
class CopiedElementsTest {
    private static final int COUNT = 100;

    @RegisterExtension
    final Peers peers = new Peers();

    @SuppressWarnings("ArrayRecordComponent")
    record Tally(int[] counts) {}

    record Point(int x) {}

    @Test
    void anActionsWritesReachTheArraysOfACollection() {
        List<Supplier<Collection<Object>>> kinds = List.of(ArrayList::new, ArrayDeque::new, ConcurrentLinkedQueue::new);
        List<Consumer<Collection<Object>>> loops = List.of(
                items -> items.forEach(CopiedElementsTest::increment),
                items -> items.stream().forEach(CopiedElementsTest::increment),
                items -> {
                    var rest = items.iterator();
                    rest.next();
                    rest.forEachRemaining(CopiedElementsTest::increment);
                    assertThat(rest.hasNext()).isFalse();
                });
        for (var kind : kinds) {
            for (var loop : loops) {
                Collection<Object> local = fill(kind.get());
                Collection<Object> original = fill(kind.get());

                loop.accept(local);
                loop.accept(proxy(new TypeRef<Collection<Object>>() {}, original));

                assertThat(text(original)).isEqualTo(text(local)).contains("[2]");
            }
        }
    }

    @Test
    void anActionsWritesReachTheArraysOfAMap() {
        List<Supplier<Map<Integer, int[]>>> kinds = List.of(HashMap::new, LinkedHashMap::new, ConcurrentHashMap::new);
        for (var kind : kinds) {
            Map<Integer, int[]> original = kind.get();
            IntStream.range(0, COUNT).forEach(key -> original.put(key, new int[1]));

            peers.proxy(new TypeRef<Map<Integer, int[]>>() {}, original).forEach((key, value) -> value[0] += key);

            assertThat(original)
                    .hasSize(COUNT)
                    .allSatisfy((key, value) -> assertThat(value).containsExactly(key));
        }
    }

    @Test
    void anActionThatThrowsOrChangesTheCollectionEndsTheLoopAsItWouldLocally() {
        List<Function<List<int[]>, Consumer<int[]>>> actions =
                List.of(list -> array -> array[array[0]++ + 1]++, list -> array -> list.add(new int[] {++array[0]}));
        for (var action : actions) {
            List<int[]> local = new ArrayList<>(List.of(new int[1], new int[1]));
            List<int[]> original = new ArrayList<>(List.of(new int[1], new int[1]));
            List<int[]> remote = peers.proxy(new TypeRef<List<int[]>>() {}, original);

            assertThatThrownBy(() -> remote.forEach(action.apply(remote)))
                    .hasSameClassAs(catchThrowable(() -> local.forEach(action.apply(local))));
            assertThat(text(original)).isEqualTo(text(local));
        }
    }

    @Test
    @SuppressWarnings("JavaUtilDate")
    void anActionThatChangesADateFails() {
        List<Date> dates = peers.proxy(new TypeRef<List<Date>>() {}, new ArrayList<>(List.of(new Date(1))));

        assertThatThrownBy(() -> dates.forEach(date -> date.setTime(2))).isInstanceOf(RefusedException.class);
    }

    @Test
    void aCopiedCollectionTreatsNullAndChangesAsItsOriginalDoes() {
        UnaryOperator<Object> echo = proxy(new TypeRef<UnaryOperator<Object>>() {}, value -> value);
        List<Point> points = IntStream.range(0, 20).mapToObj(Point::new).toList();
        List<Object> originals = List.of(
                List.of(),
                List.of(1),
                List.of(1, 2, 3),
                List.of(1, 2, 3).subList(0, 2),
                List.copyOf(points),
                points,
                Stream.of(1, 2, 3).toList(),
                Stream.of(1, null).toList(),
                Collections.emptyList(),
                Collections.singletonList(1),
                Set.of(),
                Set.of(1),
                Set.of(1, 2, 3),
                Collections.emptySet(),
                Collections.singleton(1),
                Map.of(),
                Map.of(1, 2),
                Map.of(1, 2, 3, 4),
                Collections.emptyMap(),
                Collections.singletonMap(1, 2));
        for (Object original : originals) {
            Object copy = echo.apply(original);

            assertThat(copy).isEqualTo(original);
            assertThat(probe(copy)).as("%s", original.getClass()).isEqualTo(probe(original));
        }
    }

    private <T> T proxy(TypeRef<T> type, T original) {
        var options = Yonder.builder().allow(Tally.class).allow(Point.class);
        Server server = peers.add(options.serve(Peers.ANY_PORT, type, original));
        return peers.add(options.connect(server.address())).root(type);
    }

    private static List<Object> probe(Object copy) {
        List<Callable<Object>> probes = copy instanceof Map<?, ?> map
                ? List.of(
                        () -> map.get(null),
                        () -> map.containsKey(null),
                        () -> map.containsValue(null),
                        () -> map.getOrDefault(null, null),
                        () -> map.keySet().contains(null))
                : List.of(
                        () -> ((Collection<?>) copy).contains(null),
                        () -> ((Collection<?>) copy).containsAll(Collections.singleton(null)),
                        () -> ((Collection<?>) copy).addAll(List.of()));
        List<Object> outcomes = new ArrayList<>();
        for (Callable<Object> probe : probes) {
            try {
                outcomes.add(probe.call());
            } catch (Exception e) {
                outcomes.add(e.getClass());
            }
        }
        return outcomes;
    }

    /** The first arrays come after a batch of plain values, and one of them is there twice. */
    private static Collection<Object> fill(Collection<Object> items) {
        int[] twice = new int[1];
        IntStream.range(0, 20).forEach(items::add);
        items.addAll(List.of(twice, new Tally(new int[1]), twice));
        IntStream.range(0, COUNT).forEach(i -> items.add(new int[1]));
        return items;
    }

    private static void increment(Object item) {
        if (item instanceof Tally tally) {
            tally.counts()[0]++;
        } else if (item instanceof int[] array) {
            array[0]++;
        }
    }

    private static String text(Collection<?> items) {
        return Arrays.deepToString(items.stream()
                .map(item -> item instanceof Tally tally ? tally.counts() : item)
                .toArray());
    }
}
