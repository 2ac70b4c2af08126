package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One-way calls, and chains of dependent calls. */
class BatchingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Log {
        void add(int entry);

        void addFirst(int[] entries);

        void note(Object anything);

        void block() throws InterruptedException;

        int size();
    }

    static final class ListLog implements Log {
        final List<Integer> entries = Collections.synchronizedList(new ArrayList<>());
        final CountDownLatch gate = new CountDownLatch(1);

        @Override
        public void add(int entry) {
            if (entry < 0) {
                throw new IllegalArgumentException("negative: " + entry);
            }
            entries.add(entry);
        }

        @Override
        public void addFirst(int[] values) {
            entries.add(values[0]);
        }

        @Override
        public void note(Object anything) {
            entries.add(0);
        }

        @Override
        public void block() throws InterruptedException {
            gate.await();
        }

        @Override
        public int size() {
            return entries.size();
        }
    }

    static Stream<Dispatcher> dispatchers() {
        return Stream.of(Dispatcher.shared(), Dispatcher.threaded(), Dispatcher.async());
    }

    @ParameterizedTest
    @MethodSource("dispatchers")
    void oneWayCallsKeepTheirOrderAndComeBeforeLaterCalls(Dispatcher dispatcher) {
        ListLog original = new ListLog();
        Log log = peers.proxy(Yonder.builder().dispatcher(dispatcher), Log.class, original);
        Log hasty = Yonder.oneWay(log);

        IntStream.range(0, 200_000).forEach(hasty::add);

        assertThat(log.size()).isEqualTo(200_000);
        assertThat(original.entries)
                .isEqualTo(IntStream.range(0, 200_000).boxed().toList());
    }

    @Test
    void aOneWayCallReturnsWhileThePeerIsBusyAndKeepsItsArrayAsItWas() throws InterruptedException {
        ListLog original = new ListLog();
        Log hasty = Yonder.oneWay(peers.proxy(Log.class, original));
        int[] reused = {1};

        hasty.block();
        hasty.addFirst(reused);
        reused[0] = 2;
        hasty.addFirst(reused);
        assertThat(original.entries).isEmpty();
        original.gate.countDown();

        Peers.eventually("the batch goes out by itself", () -> original.entries.size() == 2);
        assertThat(original.entries).containsExactly(1, 2);
    }

    @Test
    void theFirstOneWayFailureIsThrownOnceAndStopsNoOtherCall() throws InterruptedException {
        ListLog original = new ListLog();
        Log hasty = Yonder.oneWay(peers.proxy(Log.class, original));

        hasty.block();
        IntStream.of(1, -2, -3, 4).forEach(hasty::add);
        assertThatThrownBy(() -> hasty.note(Thread.currentThread()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Log.note argument 1");
        original.gate.countDown();

        assertThatThrownBy(() -> Yonder.flush(hasty))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("negative: -2");
        Yonder.flush(hasty);
        assertThat(original.entries).containsExactly(1, 4);
    }

    @Test
    void closingDeliversOneWayCallsAndLaterOnesFail() {
        ListLog original = new ListLog();
        Log hasty = Yonder.oneWay(peers.proxy(Log.class, original));

        IntStream.range(0, 50_000).forEach(hasty::add);
        peers.clientEnd().close();

        assertThat(original.entries).hasSize(50_000);
        assertThatThrownBy(() -> hasty.add(1)).isInstanceOf(NotRunException.class);
    }

    interface Node {
        Node child(String name);

        Node adopt(Node other);

        void rename(String name);

        List<String> parts();

        String path();
    }

    static final class PathNode implements Node {
        private String path;

        PathNode(String path) {
            this.path = path;
        }

        @Override
        public Node child(String name) {
            if (name.isEmpty()) {
                throw new IllegalArgumentException("no name");
            }
            return name.equals("absent") ? null : new PathNode(path + "/" + name);
        }

        @Override
        public Node adopt(Node other) {
            return new PathNode(path + "+" + ((PathNode) other).path);
        }

        @Override
        public void rename(String name) {
            path = name;
        }

        @Override
        public List<String> parts() {
            return List.of(path.split("/"));
        }

        @Override
        public String path() {
            return path;
        }
    }

    static Stream<Function<Node, Object>> chains() {
        return Stream.of(
                root -> root.child("a").child("b").path(),
                root -> root.child("a").path().length()
                        + root.child("bc").path().length(),
                root -> root.child("a").adopt(root.child("b")).path(),
                root -> root.child("a").parts().get(1),
                root -> root.child("a").parts(),
                root -> root.child("absent"),
                root -> {
                    Node child = root.child("a");
                    child.rename("z");
                    return child.child("y").path();
                });
    }

    @ParameterizedTest
    @MethodSource("chains")
    void aChainGivesTheLocalResult(Function<Node, Object> calls) {
        Node root = peers.proxy(Node.class, new PathNode("r"));

        assertThat(Yonder.chain(root, calls)).isEqualTo(calls.apply(new PathNode("r")));
    }

    @Test
    void aChainSendsNothingUntilItEndsAndGivesAnOrdinaryProxy() {
        Node root = peers.proxy(Node.class, new PathNode("r"));

        Node leaf = Yonder.chain(root, start -> {
            Node node = start;
            for (int i = 0; i < 10; i++) {
                node = node.child("n" + i);
            }
            assertThat(peers.serverEnd().statistics().exports()).isOne();
            return node;
        });

        assertThat(Yonder.isProxy(leaf)).isTrue();
        assertThat(leaf.path()).isEqualTo("r/n0/n1/n2/n3/n4/n5/n6/n7/n8/n9");
    }

    @Test
    void aCallBesideAChainDoesNotOvertakeIt() {
        Node root = peers.proxy(Node.class, new PathNode("r"));

        String seen = Yonder.chain(root, start -> {
            start.rename("z");
            return root.path();
        });

        assertThat(seen).isEqualTo("z");
    }

    @Test
    void aFailureNamesItsStep() {
        Node root = peers.proxy(Node.class, new PathNode("r"));

        assertThatThrownBy(() -> Yonder.chain(root, r -> r.child("a").child("").path()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("no name")
                .satisfies(e -> assertThat(e.getSuppressed()[0]).hasMessage("step 2 of the chain, Node.child"));
        assertThatThrownBy(() -> Yonder.chain(root, r -> r.child("absent").path()))
                .isInstanceOf(NullPointerException.class)
                .satisfies(e -> assertThat(e.getSuppressed()[0]).hasMessage("step 2 of the chain, Node.path"));
    }

    @Test
    void aNullThatWasTakenForAnObjectIsRefused() {
        Node root = peers.proxy(Node.class, new PathNode("r"));

        assertThatThrownBy(() -> Yonder.chain(root, r -> r.child("absent") == null))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Node.child returned null");
    }
}
