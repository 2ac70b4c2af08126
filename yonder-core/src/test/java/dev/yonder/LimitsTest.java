package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.ByValue;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import dev.yonder.wire.CodecArray;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LimitsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    record Key(int id) {
        @Override
        public int hashCode() {
            return 0;
        }
    }

    record Flag(boolean set) {}

    /** Each call leads to a type that has not been seen before. */
    interface Tower<T> {
        Tower<List<T>> higher();
    }

    interface Counter {
        int items(List<Object> items);

        int keys(Set<Key> keys);

        int entries(Map<Key, String> entries);

        int copied(@ByValue Set<Key> keys);

        int bytes(byte[] bytes);

        int rows(float[][] rows);

        Runnable fresh();
    }

    static final class Counting implements Counter {
        @Override
        public int items(List<Object> items) {
            return items.size();
        }

        @Override
        public int keys(Set<Key> keys) {
            return keys.size();
        }

        @Override
        public int entries(Map<Key, String> entries) {
            return entries.size();
        }

        @Override
        public int copied(Set<Key> keys) {
            return keys.size();
        }

        @Override
        public int bytes(byte[] bytes) {
            return bytes.length;
        }

        @Override
        public int rows(float[][] rows) {
            return rows.length;
        }

        @Override
        public Runnable fresh() {
            return new AtomicInteger()::incrementAndGet;
        }
    }

    private Server serve(YonderBuilder options) {
        return peers.add(options.serve(Peers.ANY_PORT, Counter.class, new Counting()));
    }

    private Counter counter(YonderBuilder serverOptions) {
        return peers.connect(serve(serverOptions)).root(Counter.class);
    }

    private static List<Object> times(int count, Object item) {
        return List.copyOf(Collections.nCopies(count, item));
    }

    private static Set<Key> colliding(int count) {
        return IntStream.range(0, count).mapToObj(Key::new).collect(Collectors.toUnmodifiableSet());
    }

    @Test
    void theDefaultsPassLargeValues() {
        Counter counter = counter(Yonder.builder());

        assertThat(counter.items(times(150_000, Map.of("a", 1, "b", 2)))).isEqualTo(150_000);
        assertThat(counter.bytes(new byte[32 << 20])).isEqualTo(32 << 20);
    }

    @Test
    void tooManyElementsFailOnlyTheirCall() {
        Counter counter = counter(Yonder.builder().maxElements(5000));

        assertThatThrownBy(() -> counter.items(times(6000, "x")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxElements (5000)");
        assertThatThrownBy(() -> counter.items(times(6000, new Flag(true))))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxElements (5000)");
        assertThat(counter.bytes(new byte[6000])).isEqualTo(6000);
    }

    @Test
    void aLimitBelowWhatSendersCountOnIsRefused() {
        YonderBuilder options = Yonder.builder();

        assertThatThrownBy(() -> options.maxFrameSize(16_383)).hasMessageContaining("at least 16384");
        assertThatThrownBy(() -> options.maxDepth(63)).hasMessageContaining("at least 64");
        assertThatThrownBy(() -> options.maxElements(4095)).hasMessageContaining("at least 4096");
        assertThatThrownBy(() -> options.maxUnfinishedBytes(0)).hasMessageContaining("must be positive");
        assertThatThrownBy(() -> options.closeGrace(Duration.ofSeconds(-1))).hasMessageContaining("negative");
    }

    @Test
    void theLeastFrameSizeAndDepthFailOnlyTheirCall() {
        Counter counter = counter(Yonder.builder().maxFrameSize(16_384).maxDepth(64));
        List<Object> deep = List.of();
        for (int i = 0; i < 64; i++) {
            deep = List.of(deep);
        }
        List<Object> tooDeep = deep;

        assertThatThrownBy(() -> counter.bytes(new byte[16_384])).hasMessageContaining("maxFrameSize (16384)");
        assertThatThrownBy(() -> counter.items(tooDeep)).hasMessageContaining("maxDepth (64)");
        assertThat(counter.bytes(new byte[16_000])).isEqualTo(16_000);
    }

    @Test
    void arraysThatDoNotFitInMemoryFailOnlyTheirCall() {
        Counter counter = counter(Yonder.builder().maxUnfinishedBytes(1 << 20));

        assertThatThrownBy(() -> counter.bytes(new byte[2 << 20]))
                .isInstanceOf(OverloadedException.class)
                .hasMessageContaining("maxUnfinishedBytes (1048576)");
        assertThat(counter.bytes(new byte[1 << 18])).isEqualTo(1 << 18);
    }

    @Test
    void oneTypeTooManyFailsOnlyItsCall() {
        Counter counter = counter(Yonder.builder().maxDescriptions(1));

        assertThatThrownBy(counter::fresh)
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxDescriptions (1)");
        assertThat(counter.bytes(new byte[1])).isEqualTo(1);
    }

    @Test
    void anArrayWithNoBytesCannotAskForEndlessRows() {
        RemoteObject root = peers.connect(serve(Yonder.builder())).root();

        assertThat(root.call("rows", NdArray.zeros(DType.FLOAT32, 3, 0))).isEqualTo(3);
        assertThatThrownBy(() -> root.call("rows", NdArray.zeros(DType.FLOAT32, 2_000_000_000, 0)))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxElements");
    }

    @Test
    void collidingKeysFailOnlyTheirCall() {
        Counter counter = counter(Yonder.builder().maxCollisions(20));
        Set<Key> keys = colliding(22);
        List<Runnable> calls = List.of(
                () -> counter.keys(keys),
                () -> counter.copied(new HashSet<>(keys)),
                () -> counter.entries(keys.stream().collect(Collectors.toUnmodifiableMap(key -> key, key -> ""))));

        for (Runnable call : calls) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("maxCollisions (20)");
        }
        assertThat(counter.keys(colliding(21))).isEqualTo(21);
    }

    @Test
    void aServerDecompressesOnlyIfAllowed() {
        Object compressed = CodecArray.jpeg(NdArray.zeros(DType.UINT8, 8, 8, 1), 90, "HWC", "gray");
        try (Warnings warnings = new Warnings();
                ScriptedPeer refused = ScriptedPeer.clientOf(serve(Yonder.builder()));
                ScriptedPeer allowed =
                        ScriptedPeer.clientOf(serve(Yonder.builder().allowCompressedArrays()))) {
            refused.request(refused.root(), "items", List.of(compressed));

            assertThat(refused.nextNotice("bye").toString()).contains("allowCompressedArrays");
            assertThat(warnings.next()).contains("allowCompressedArrays");
            assertThat(allowed.call(allowed.root(), "items", List.of(compressed)))
                    .isEqualTo(1L);
        }
    }

    @Test
    void whoeverFillsTheQueueIsTheOneWhoIsRefused() {
        Server server = peers.add(Yonder.builder().maxQueuedBytes(100_000).serve(Peers.ANY_PORT, Desk.class, clerk));
        Desk modest = peers.connect(server).root(Desk.class);
        try (ScriptedPeer greedy = ScriptedPeer.clientOf(server)) {
            long root = greedy.root();
            for (int round = 0; round < 2; round++) {
                String holder = "holder " + round;
                greedy.request(root, "hold", holder);
                clerk.await(holder);
                long queued = greedy.request(root, "note", "x".repeat(60_000));

                assertThat(greedy.replyTo(greedy.request(root, "add", 1, 2)).failure())
                        .contains("yonder.Overloaded", "maxQueuedBytes (100000)");
                var sum = Peers.inThread(() -> modest.add(1, 2));
                Peers.eventually("it is queued", () -> Peers.servedCalls(server) == 3);
                clerk.release(holder);
                assertThat(sum.join()).isEqualTo(3);
                assertThat(greedy.replyTo(queued).value()).isInstanceOf(String.class);
                Peers.eventually("all is answered", () -> Peers.servedCalls(server) == 0);
            }
        }
    }

    @Test
    void descriptionsAreBoundedInBytesAndFreedWithTheirConnection() {
        Server server = serve(Yonder.builder().maxDescriptionBytes(100_000));
        for (int round = 0; round < 2; round++) {
            try (Warnings warnings = new Warnings();
                    ScriptedPeer client = ScriptedPeer.clientOf(server)) {
                for (int id = 1; id <= 3; id++) {
                    client.sync();
                    client.notice("shape", List.of(id, Map.of("name", "x".repeat(60_000), "parts", List.of())));
                }
                assertThat(client.nextNotice("bye").toString()).contains("maxDescriptionBytes (100000)");
                assertThat(warnings.next()).contains("maxDescriptionBytes");
            }
        }
    }

    @Test
    @SuppressWarnings({"rawtypes", "unchecked"}) // The object is the same at every height.
    void endlessGenericTypesFailTheirCall() {
        Tower tower = new Tower() {
            @Override
            public Tower higher() {
                return this;
            }
        };
        Server server =
                peers.add(Yonder.builder().maxDescriptionBytes(50_000).serve(Peers.ANY_PORT, Tower.class, tower));
        RemoteObject root = peers.connect(server).root();

        assertThatThrownBy(() -> Stream.iterate(root, level -> (RemoteObject) level.call("higher"))
                        .limit(100)
                        .toList())
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxDescriptionBytes (50000)");
    }

    @Test
    void aPeerCannotHaveEndlessProxyClassesMade() {
        try (ScriptedPeer client = ScriptedPeer.clientOf(serve(Yonder.builder().maxProxyClasses(1)))) {
            long root = client.root();
            List<Message> replies = new ArrayList<>();
            for (String other : List.of("java.util.function.Supplier", "java.util.function.IntSupplier")) {
                List<String> types = List.of("java.util.function.Consumer", other);
                int id = replies.size() + 1;
                client.notice(
                        "type",
                        List.of(
                                id,
                                Map.of(
                                        "name",
                                        "Mix",
                                        "types",
                                        types,
                                        "supertypes",
                                        types,
                                        "methods",
                                        List.of(),
                                        "fields",
                                        List.of())));
                replies.add(client.replyTo(client.request(root, "items", List.of(ScriptedPeer.ref(id, id)))));
            }
            assertThat(replies.get(0).value()).isEqualTo(1L);
            assertThat(replies.get(1).failure()).contains("maxProxyClasses (1)");
        }
    }

    @Test
    void aHolderThatDropsItsProxiesCollectsThemBeforeMaxExports() {
        Counter counter = counter(Yonder.builder().maxExports(1000));
        for (int i = 0; i < 3000; i++) {
            counter.fresh();
        }
        assertThat(peers.serverEnd().statistics().exports()).isLessThanOrEqualTo(1000);
    }

    @Test
    void aDeadlineThatPassesBeforeTheCallStartsSaysThatItNeverRan() {
        Server server = peers.serve(clerk);
        Desk desk = peers.connect(server).root(Desk.class);
        assertThatThrownBy(() -> Yonder.within(Duration.ZERO, () -> desk.note("unsent")))
                .isInstanceOfSatisfying(
                        TimedOutException.class, e -> assertThat(e.mayHaveRun()).isFalse());

        try (ScriptedPeer client = ScriptedPeer.clientOf(server)) {
            client.send(100, client.root(), "note", List.of("late"), Map.of(), 0, 0, 0, 0, Map.of("timeout", 0));
            assertThat(client.replyTo(100).failure()).startsWith("yonder.Expired");
        }
        assertThat(clerk.log).isEmpty();
    }

    @Test
    void aCallThatComesRoundARingAfterItsCallerGaveUpNeverRuns() throws InterruptedException {
        try (ScriptedPeer next = ScriptedPeer.serverOf(Yonder.builder());
                ScriptedPeer last = ScriptedPeer.clientOf(peers.serve(clerk))) {
            Runnable task = next.serveRoot(Runnable.class);
            long root = last.root();
            Thread caller = new Thread(() -> assertThatThrownBy(task::run).isInstanceOf(MayHaveRunException.class));
            caller.start();
            long stack = (Long) next.nextRequest().items().get(6);
            caller.interrupt();
            caller.join();

            last.send(100, root, "note", List.of("late"), Map.of(), 0, stack, 3, 0);
            last.send(101, root, "note", List.of("another stack"), Map.of(), 0, stack ^ 2, 3, 0);

            assertThat(last.replyTo(100).failure()).contains("yonder.NotRun", "given up");
            assertThat(last.replyTo(101).value()).isEqualTo("another stack");
        }
    }
}
