package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nested calls run on the thread that waits for them, and no others do. */
class CallbacksTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    interface Board {
        void subscribe(Consumer<String> listener);

        void publish(String news);
    }

    static final class LocalBoard implements Board {
        final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

        @Override
        public void subscribe(Consumer<String> listener) {
            listeners.add(listener);
        }

        @Override
        public void publish(String news) {
            listeners.forEach(listener -> listener.accept(news));
        }
    }

    @Test
    void aCallbackRunsOnTheCallingThreadWhileThatHoldsALock() {
        Desk desk = peers.proxy(Desk.class, clerk);
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        try {
            assertThat(desk.apply(value -> value + lock.getHoldCount(), 10)).isEqualTo(11);
        } finally {
            lock.unlock();
        }
    }

    @Test
    void callbacksNestAHundredDeepOnOneThreadAtEachEnd() {
        Desk desk = peers.proxy(Desk.class, clerk);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();

        assertThat(descend(desk, 100, threads)).isEqualTo(5050);

        assertThat(threads).containsExactly(Thread.currentThread());
        assertThat(clerk.threads).hasSize(100);
        assertThat(Set.copyOf(clerk.threads.values())).hasSize(1).doesNotContain(Thread.currentThread());
    }

    private static int descend(Desk desk, int levels, Set<Thread> threads) {
        IntUnaryOperator callback = level -> {
            threads.add(Thread.currentThread());
            desk.note("level " + level);
            return level + descend(desk, level - 1, threads);
        };
        return levels == 0 ? 0 : desk.apply(callback, levels);
    }

    @Test
    void endlessRecursionStopsAtMaxCallDepth() {
        Desk desk = peers.proxy(Yonder.builder().maxCallDepth(20), Desk.class, clerk);

        assertThatThrownBy(() -> descend(desk, 1000, ConcurrentHashMap.newKeySet()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("maxCallDepth (20)");
        assertThat(desk.add(1, 2)).isEqualTo(3);
    }

    @Test
    void anUnrelatedCallbackDoesNotRunInsideAWaitingCaller() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Board board = server.serveRoot(Board.class);
            Caller<Boolean> caller = Caller.of(() -> board.subscribe(clerk::hold));
            Message subscribe = server.nextRequest();
            long listener = ScriptedPeer.idOf(subscribe.arguments().get(0));

            long unrelated = server.blockingRequest(listener, "accept", "unrelated");
            clerk.await("unrelated");
            clerk.release("nested");
            server.replyTo(server.callback(subscribe, listener, "accept", "nested"))
                    .value();
            server.reply(subscribe, null);
            caller.result();
            clerk.release("unrelated");

            assertThat(server.replyTo(unrelated).value()).isNull();
            assertThat(clerk.threads.get("nested")).isSameAs(caller.thread());
            assertThat(clerk.threads.get("unrelated")).isNotSameAs(caller.thread());
        }
    }

    @Test
    void workHandedToAnotherThreadStartsANewChain() {
        Consumer<Runnable> service = work -> Caller.of(work).result();

        peers.proxy(new TypeRef<Consumer<Runnable>>() {}, service).accept(() -> clerk.note("handed on"));

        assertThat(clerk.threads.get("handed on")).isNotNull().isNotSameAs(Thread.currentThread());
    }

    @Test
    @Tag("watchdog")
    void oneClientTriggersAnIdleClientsListener() {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Board.class, new LocalBoard()));
        peers.connect(server).root(Board.class).subscribe(clerk::note);
        Board other = peers.connect(server).root(Board.class);
        Peers.awaitIdleWorkers();

        other.publish("news");

        assertThat(clerk.log).containsExactly("news");
    }

    @Test
    @Tag("watchdog")
    void anIdleClientServesCallbacksAsConcurrentlyAsTheyAreMade() {
        LocalBoard board = new LocalBoard();
        peers.proxy(Board.class, board).subscribe(clerk::hold);
        List<String> news = List.of("a", "b", "c");

        List<Caller<Boolean>> publishers =
                news.stream().map(item -> Caller.of(() -> board.publish(item))).toList();

        clerk.await("a", "b", "c");
        news.forEach(clerk::release);
        publishers.forEach(Caller::result);
    }
}
