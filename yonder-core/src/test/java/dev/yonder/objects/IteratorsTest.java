package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.TypeRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reading ahead must not show: a remote iterator does what the collection's own does. */
@SuppressWarnings("JdkObsolete") // Each collection has an iterator of its own.
class IteratorsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    enum Sort {
        ARRAY_LIST(ArrayList::new),
        LINKED_LIST(LinkedList::new),
        VECTOR(Vector::new),
        COPY_ON_WRITE(CopyOnWriteArrayList::new),
        HASH_SET(HashSet::new),
        LINKED_HASH_SET(LinkedHashSet::new),
        TREE_SET(TreeSet::new),
        ARRAY_DEQUE(ArrayDeque::new),
        PRIORITY_QUEUE(PriorityQueue::new);

        @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
        final Supplier<Collection<Integer>> empty;

        Sort(Supplier<Collection<Integer>> empty) {
            this.empty = empty;
        }
    }

    interface Shelf {
        Collection<Integer> items();

        List<Integer> list();

        Map<Integer, Integer> map();

        void drop(int item);
    }

    static class Served implements Shelf {
        Collection<Integer> items;
        Map<Integer, Integer> map;

        @Override
        public Collection<Integer> items() {
            return items;
        }

        @Override
        public List<Integer> list() {
            return (List<Integer>) items;
        }

        @Override
        public Map<Integer, Integer> map() {
            return map;
        }

        @Override
        public void drop(int item) {
            items.remove(item);
        }
    }

    private final Served served = new Served();

    @ParameterizedTest
    @EnumSource
    void randomLoops(Sort sort) throws Exception {
        Shelf remote = peers.proxy(Shelf.class, served);
        for (int round = 0; round < 40; round++) {
            long seed = round;
            Callable<Served> filled = () -> {
                Served shelf = new Served();
                shelf.items = sort.empty.get();
                new Random(seed).ints(seed * 3, 0, 200).forEach(shelf.items::add);
                return shelf;
            };
            Transcript.<Shelf, Served>compare(
                    filled,
                    shelf -> {
                        served.items = shelf.items;
                        return remote;
                    },
                    shelf -> shelf.items,
                    (shelf, seen) -> loop(shelf, new Random(seed), seen));
        }
    }

    private static void loop(Shelf shelf, Random random, Transcript seen) {
        Collection<Integer> items = shelf.items();
        List<Integer> list = items instanceof List ? shelf.list() : null;
        Iterator<Integer> iterator = list != null && random.nextBoolean() ? list.listIterator() : items.iterator();
        for (int step = 0; step < 120; step++) {
            int number = random.nextInt(200);
            int dice = random.nextInt(100);
            if (dice < 70) {
                seen.note(iterator::next);
            } else if (dice < 80) {
                seen.note(iterator::hasNext);
            } else if (dice < 87) {
                seen.run(iterator::remove);
            } else if (dice < 90) {
                seen.note(() -> items.contains(number));
            } else if (dice < 91) {
                seen.run(number < 50 ? () -> items.add(number) : () -> shelf.drop(number));
            } else if (list != null && dice < 95) {
                seen.note(() -> list.set(number / 4, -number));
            } else if (list != null) {
                seen.note(() -> list.get(number / 4));
            }
        }
    }

    @Test
    void randomWalksOfAListIterator() throws Exception {
        Shelf remote = peers.proxy(Shelf.class, served);
        for (int round = 0; round < 30; round++) {
            long seed = round;
            Transcript.<List<Integer>, List<Integer>>compare(
                    () -> numbers(60, seed % 2 == 0 ? new ArrayList<>() : new LinkedList<>()),
                    list -> {
                        served.items = list;
                        return remote.list();
                    },
                    list -> list,
                    (list, seen) -> {
                        Random random = new Random(seed);
                        ListIterator<Integer> iterator = list.listIterator(random.nextInt(20));
                        for (int step = 0; step < 100; step++) {
                            switch (random.nextInt(16)) {
                                case 0, 1 -> seen.note(iterator::previous);
                                case 2 -> seen.run(() -> iterator.set(-1));
                                case 3 -> seen.run(() -> iterator.add(-2));
                                case 4 -> seen.run(iterator::remove);
                                case 5 -> seen.note(() -> iterator.previousIndex() + " " + iterator.hasPrevious());
                                default -> seen.note(iterator::next);
                            }
                        }
                    });
        }
    }

    @Test
    void randomLoopsOverEntries() throws Exception {
        Shelf remote = peers.proxy(Shelf.class, served);
        List<Supplier<Map<Integer, Integer>>> sorts =
                List.of(HashMap::new, TreeMap::new, () -> new LinkedHashMap<>(16, 0.75f, true));
        for (int round = 0; round < 60; round++) {
            int seed = round;
            Callable<Map<Integer, Integer>> filled = () -> IntStream.range(0, 60)
                    .boxed()
                    .collect(Collectors.toMap(i -> i, i -> i, Integer::sum, sorts.get(seed % 3)));
            Transcript.<Map<Integer, Integer>, Map<Integer, Integer>>compare(
                    filled,
                    map -> {
                        served.map = map;
                        return remote.map();
                    },
                    map -> map,
                    (map, seen) -> seen.run(() -> {
                        Random random = new Random(seed);
                        for (var entries = map.entrySet().iterator(); entries.hasNext(); ) {
                            Map.Entry<Integer, Integer> entry = entries.next();
                            int other = random.nextInt(62);
                            switch (random.nextInt(20)) {
                                case 0 -> {
                                    entries.remove();
                                    continue;
                                }
                                case 1 -> seen.note(() -> entry.setValue(-1));
                                case 2 -> seen.note(() -> map.put(other, -2));
                                case 3 -> seen.note(() -> map.get(other));
                                case 4 -> seen.note(() -> map.replace(entry.getKey(), -3));
                                default -> {}
                            }
                            seen.note(() -> entry.getKey() + "=" + entry.getValue());
                        }
                    }));
        }
    }

    @Test
    void aConcurrentCollectionRemovesTheElementThatWasSeen() {
        served.items = numbers(100, new ConcurrentSkipListSet<>());
        for (var iterator = peers.proxy(Shelf.class, served).items().iterator(); iterator.hasNext(); ) {
            if (iterator.next() % 50 != 0) {
                iterator.remove();
            }
        }
        assertThat(served.items).containsExactly(0, 50);
    }

    @Test
    void aListsOwnIteratorIsTheOneThatRuns() {
        served.items = new ArrayList<>(List.of(1, 2, 3)) {
            @Override
            public Iterator<Integer> iterator() {
                return List.of(3, 2, 1).iterator();
            }
        };
        assertThat(peers.proxy(Shelf.class, served).list().iterator().next()).isEqualTo(3);
    }

    @Test
    void anArbitraryIteratorIsReadAheadOnlyIfAsked() {
        AtomicInteger made = new AtomicInteger();
        Iterator<Integer> iterator = peers.proxy(
                new TypeRef<Iterator<Integer>>() {},
                Stream.generate(made::incrementAndGet).iterator());
        assertThat(iterator.next()).isEqualTo(1);
        assertThat(made).hasValue(1);

        assertThat(Yonder.readAhead(iterator).next()).isEqualTo(2);
        assertThat(made).hasValueGreaterThan(2);
    }

    private static <C extends Collection<Integer>> C numbers(int count, C into) {
        IntStream.range(0, count).forEach(into::add);
        return into;
    }
}
