package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One plain class, used in each of the ways that a newcomer tries first. */
class FirstCallsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    record Part(int number, String name, double weight) {}

    static class Inventory {
        private final List<String> items = new ArrayList<>();
        private final Map<String, Integer> stock = new TreeMap<>();
        private final List<Consumer<String>> listeners = new ArrayList<>();

        public int add(int a, int b) {
            return a + b;
        }

        public List<String> items() {
            return items;
        }

        public Map<String, Integer> stock() {
            return stock;
        }

        public void onChange(Consumer<String> listener) {
            listeners.add(listener);
        }

        public CompletableFuture<Integer> restock(String item) {
            listeners.forEach(listener -> listener.accept(item));
            return CompletableFuture.supplyAsync(() -> 12);
        }

        public String take(String item) {
            throw new NoSuchElementException(item);
        }

        public float[] fill(float[] values) {
            Arrays.fill(values, 1, values.length, 2f);
            return values;
        }

        public List<Part> parts(int count) {
            return IntStream.range(0, count)
                    .mapToObj(i -> new Part(i, "p" + i, i / 2.0))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp://127.0.0.1:0", "unix://", "memory://first"})
    void aPlainClassWorksOverEveryTransport(String address, @TempDir Path folder) {
        Inventory original = new Inventory();
        Server server =
                peers.add(Yonder.serve(address.equals("unix://") ? address + folder.resolve("s") : address, original));
        Inventory inventory = peers.connect(server).root(Inventory.class);

        assertThat(inventory.add(5, 3)).isEqualTo(8);
        inventory.items().add("bolt");
        assertThat(original.items()).containsExactly("bolt");
        assertThat(inventory.items()).isSameAs(inventory.items()).containsExactly("bolt");

        CompletableFuture<String> heard = new CompletableFuture<>();
        inventory.onChange(heard::complete);
        assertThat(inventory.restock("nut").join()).isEqualTo(12);
        assertThat(heard).isCompletedWithValue("nut");

        assertThatThrownBy(() -> inventory.take("washer"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessage("washer");

        float[] large = new float[4 << 20];
        assertThat(inventory.fill(large) == large).isTrue();
        assertThat(new float[] {large[0], large[1], large[large.length - 1]}).containsExactly(0f, 2f, 2f);

        assertThat(inventory.parts(3)).isEqualTo(original.parts(3));
        assertThat(inventory.parts(100)).isEqualTo(original.parts(100));

        inventory.stock().putAll(new TreeMap<>(Map.of("a", 1, "b", 2)));
        assertThat(new TreeMap<>(inventory.stock())).isEqualTo(Map.of("a", 1, "b", 2));
        assertThat(Yonder.snapshot(inventory.stock()))
                .isInstanceOf(TreeMap.class)
                .isEqualTo(original.stock());
    }

    @Test
    void itWorksByNameWithoutItsClass() {
        RemoteObject inventory = peers.connect(peers.serve(new Inventory())).root();

        assertThat(inventory.call("add", 5, 3)).isEqualTo(8);
        assertThat(inventory.callNamed("add", Map.of("a", 1, "b", 2))).isEqualTo(3);
        assertThat(((RemoteObject) inventory.call("items")).call("size")).isEqualTo(0);
        assertThat(((CompletableFuture<?>) inventory.call("restock", "nut")).join())
                .isEqualTo(12);
    }
}
