package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Bulk work takes few requests, as counted on the wire. */
class RoundTripsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    static class Store {
        final List<Integer> numbers = new ArrayList<>();
        final Map<Integer, String> names = new HashMap<>();
        final List<Map<String, Integer>> rows = new ArrayList<>();

        public List<Integer> numbers() {
            return numbers;
        }

        public Map<Integer, String> names() {
            return names;
        }

        public List<Map<String, Integer>> rows() {
            return rows;
        }
    }

    private final Store served = new Store();
    private Relay relay;
    private Store store;

    @BeforeEach
    void connect() throws IOException {
        relay = new Relay(peers.serve(served));
        store = peers.add(relay.connect()).root(Store.class);
    }

    @AfterEach
    void close() throws IOException {
        relay.close();
    }

    @Test
    void aListOf100000() {
        List<Integer> local = IntStream.range(0, 100_000).boxed().collect(Collectors.toList());
        List<Integer> numbers = store.numbers();
        assertThat(relay.roundTrips(() -> numbers.addAll(local))).as("addAll").isEqualTo(2);
        assertThat(served.numbers).isEqualTo(local);

        List<Integer> seen = new ArrayList<>();
        assertThat(relay.roundTrips(() -> {
                    for (int number : numbers) {
                        seen.add(number);
                    }
                }))
                .as("a loop")
                .isEqualTo(8);
        assertThat(relay.roundTrips(() -> numbers.forEach(seen::add)))
                .as("forEach")
                .isEqualTo(8);
        assertThat(relay.roundTrips(
                        () -> seen.addAll(numbers.stream().filter(n -> n >= 0).toList())))
                .as("stream")
                .isEqualTo(10);
        assertThat(relay.roundTrips(() -> seen.addAll(List.of(numbers.toArray(Integer[]::new)))))
                .as("toArray")
                .isEqualTo(1);
        assertThat(seen)
                .isEqualTo(Collections.nCopies(4, local).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    @Test
    void aMapOf10000() {
        Map<Integer, String> local = IntStream.range(0, 10_000).boxed().collect(Collectors.toMap(i -> i, i -> "n" + i));
        Map<Integer, String> names = store.names();
        assertThat(relay.roundTrips(() -> names.putAll(local))).as("putAll").isEqualTo(9);

        Map<Integer, String> seen = new HashMap<>();
        assertThat(relay.roundTrips(() -> names.forEach(seen::put)))
                .as("forEach")
                .isEqualTo(7);
        assertThat(seen).isEqualTo(local);
    }

    @Test
    void aSnapshotOf150000Maps() {
        IntStream.range(0, 150_000).forEach(i -> served.rows.add(new HashMap<>(Map.of("id", i, "size", 2))));
        List<Map<String, Integer>> rows = store.rows();
        List<Map<String, Integer>> copy = new ArrayList<>();
        assertThat(relay.roundTrips(() -> copy.addAll(Yonder.snapshot(rows)))).isEqualTo(1);
        assertThat(relay.roundTrips(() -> assertThat(copy.equals(served.rows)).isTrue()))
                .isZero();
    }
}
