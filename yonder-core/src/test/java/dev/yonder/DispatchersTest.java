package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedTransferQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Which calls overlap under each dispatcher, and on which threads they run. A call counts as kept waiting once the
 * server has read a later message of the same connection and a thread has run what that asked for.
 */
class DispatchersTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    private Server serve(Dispatcher dispatcher) {
        return peers.add(Yonder.builder().dispatcher(dispatcher).serve(Peers.ANY_PORT, Desk.class, clerk));
    }

    private Desk client(Server server) {
        return peers.connect(server).root(Desk.class);
    }

    private Caller<String> holding(Desk desk, String name) {
        Caller<String> caller = new Caller<>(() -> desk.hold(name));
        clerk.await(name);
        return caller;
    }

    /** Releases the call {@code holder}, and checks that {@code waiting} started only then. */
    private void assertKeptWaiting(Server server, String holder, String waiting) {
        Peers.eventually("both have arrived", () -> Peers.servedCalls(server) == 2);
        // A whole new connection gives a call that could start ample time to.
        peers.connect(server).close();
        assertThat(clerk.log).contains(holder).doesNotContain(waiting);
        clerk.release(holder);
        clerk.await(waiting);
    }

    @Test
    @Tag("watchdog")
    void inlineRunsOneClientsCallsOneAtATime() {
        Server server = serve(Dispatcher.inline());
        Desk desk = client(server);
        Caller<String> first = holding(desk, "first");
        Caller<String> second = new Caller<>(() -> desk.note("second"));

        assertKeptWaiting(server, "first", "second");
        assertThat(first.result() + second.result()).isEqualTo("firstsecond");
    }

    @Test
    void inlineKeepsTheOrderOfArrival() {
        Desk desk = client(serve(Dispatcher.inline()));
        List<String> names = IntStream.range(0, 500).mapToObj(String::valueOf).toList();
        names.forEach(clerk::release);

        names.stream().map(desk::holdAsync).toList().forEach(CompletableFuture::join);

        assertThat(clerk.log).isEqualTo(names);
    }

    @Test
    void sharedSerializesManyClients() {
        assertSerializes(serve(Dispatcher.shared()));
    }

    @Test
    void oneObjectIsSharedByDefault() {
        assertSerializes(peers.add(Yonder.serve(Peers.ANY_PORT, Desk.class, clerk)));
    }

    private void assertSerializes(Server server) {
        Caller<String> previous = holding(client(server), "0");
        for (int i = 1; i < 4; i++) {
            String name = String.valueOf(i);
            String holder = String.valueOf(i - 1);
            Desk desk = client(server);
            Caller<String> next = new Caller<>(() -> desk.hold(name));
            assertKeptWaiting(server, holder, name);
            assertThat(previous.result()).isEqualTo(holder);
            previous = next;
            Peers.eventually("only the new one is left", () -> Peers.servedCalls(server) == 1);
        }
        clerk.release("3");
    }

    @Test
    void theGuardCoversWhatIsObtainedFromTheService() {
        Server server =
                peers.add(Yonder.builder().serve(Peers.ANY_PORT, new TypeRef<Supplier<Desk>>() {}, () -> clerk));
        Supplier<Desk> one = peers.connect(server).root(new TypeRef<>() {});
        Supplier<Desk> other = peers.connect(server).root(new TypeRef<>() {});
        Desk desk = other.get();
        holding(one.get(), "first");
        var unused = new Caller<>(() -> desk.note("second"));

        assertKeptWaiting(server, "first", "second");
    }

    @Test
    void threadedRunsManyClientsAndOneClientsThreadsInParallel() {
        Server server = serve(Dispatcher.threaded());
        Desk twice = client(server);
        List<Caller<String>> callers = List.of(
                holding(twice, "a"), holding(twice, "b"), holding(client(server), "c"), holding(client(server), "d"));

        List.of("d", "c", "b", "a").forEach(clerk::release);

        assertThat(callers).extracting(Caller::result).containsExactly("a", "b", "c", "d");
    }

    @Test
    @Tag("watchdog")
    void threadedOverlapsAMethodThatUsedToBeBrief() {
        Desk desk = client(serve(Dispatcher.threaded()));
        clerk.release("brief");
        for (int i = 0; i < 2000; i++) {
            desk.hold("brief");
            clerk.log.clear();
        }
        var both = CompletableFuture.allOf(Peers.inThread(() -> desk.hold("a")), Peers.inThread(() -> desk.hold("b")));

        clerk.await("a", "b");
        List.of("a", "b").forEach(clerk::release);
        both.join();
    }

    @Test
    @Tag("watchdog")
    void asyncMixesOneClientsSyncAndAsyncMethods() {
        Desk desk = client(serve(Dispatcher.async()));
        CompletableFuture<String> first = desk.later("first");
        Caller<String> sync = holding(desk, "sync");
        CompletableFuture<String> second = desk.later("second");
        clerk.await("first", "second");

        clerk.release("second");
        assertThat(second.join()).isEqualTo("second");
        clerk.release("sync");
        assertThat(sync.result()).isEqualTo("sync");
        assertThat(first).isNotDone();
        clerk.release("first");
        assertThat(first.join()).isEqualTo("first");
        assertThat(clerk.threads.get("first"))
                .isSameAs(clerk.threads.get("second"))
                .isNotSameAs(clerk.threads.get("sync"));
    }

    @Test
    void asyncGivesManyClientsOneLoopAndTheirSyncMethodsAThreadEach() {
        Server server = serve(Dispatcher.async());
        Desk one = client(server);
        Desk other = client(server);
        CompletableFuture<String> first = one.holdAsync("first");
        clerk.await("first");
        CompletableFuture<String> second = other.holdAsync("second");
        assertKeptWaiting(server, "first", "second");

        List<Caller<String>> sync = List.of(holding(one, "a"), holding(other, "b"));
        List.of("a", "b", "second").forEach(clerk::release);

        assertThat(sync).extracting(Caller::result).containsExactly("a", "b");
        assertThat(first.join() + second.join()).isEqualTo("firstsecond");
        assertThat(clerk.threads.get("first")).isSameAs(clerk.threads.get("second"));
    }

    @Test
    @Tag("watchdog")
    void anExecutorRunsEveryCallAndThoseNestedInThem() throws Exception {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        try {
            Server server = serve(Dispatcher.on(executor));
            Desk desk = client(server);
            client(server).note("other client");
            desk.apply(value -> desk.note("nested").length(), 0);
            server.close();

            Thread own = executor.submit(Thread::currentThread).get();
            assertThat(clerk.threads).containsOnly(Map.entry("other client", own), Map.entry("nested", own));
        } finally {
            executor.shutdown();
        }
    }

    @Test
    void aCallThatTheExecutorRefusesNeverRan() {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        Desk desk = client(serve(Dispatcher.on(executor)));
        executor.shutdown();

        assertThatThrownBy(() -> desk.note("late"))
                .isInstanceOf(NotRunException.class)
                .hasMessageContaining("executor refused it");
        assertThat(clerk.log).isEmpty();
    }

    @Test
    @Tag("watchdog")
    void aFactoryIsInlineByDefault() {
        Server server = peers.add(Yonder.builder().serveEach(Peers.ANY_PORT, Desk.class, () -> clerk));
        Desk desk = client(server);
        holding(desk, "first");
        assertThat(client(server).note("other client")).isEqualTo("other client");
        Peers.eventually("that is answered", () -> Peers.servedCalls(server) == 1);
        var unused = new Caller<>(() -> desk.note("second"));

        assertKeptWaiting(server, "first", "second");
    }

    @Test
    void objectsOfJavaUtilConcurrentSkipTheGuard() throws InterruptedException {
        TypeRef<BlockingQueue<String>> type = new TypeRef<>() {};
        LinkedTransferQueue<String> queue = new LinkedTransferQueue<>();
        Server server = peers.add(Yonder.builder().serve(Peers.ANY_PORT, type, queue));
        BlockingQueue<String> remote = peers.connect(server).root(type);
        Caller<String> taker = new Caller<>(remote::take);
        Peers.eventually("it is inside take", queue::hasWaitingConsumer);

        remote.put("bolt");

        assertThat(taker.result()).isEqualTo("bolt");
    }

    @ParameterizedTest
    @EnumSource(Dispatcher.Kind.class)
    @Tag("watchdog")
    void closingOneClientDoesNotDisturbTheOthers(Dispatcher.Kind kind) {
        Server server = serve(
                switch (kind) {
                    case INLINE -> Dispatcher.inline();
                    case SHARED -> Dispatcher.shared();
                    case THREADED -> Dispatcher.threaded();
                    case ASYNC -> Dispatcher.async();
                    case POOLED -> Dispatcher.pooled();
                    case EXECUTOR -> Dispatcher.on(ForkJoinPool.commonPool());
                });
        Desk staying = client(server);
        CompletableFuture<String> awaited = staying.later("awaited");
        clerk.await("awaited");
        Desk leaving = client(server);
        Caller<String> cutOff = new Caller<>(() -> leaving.holdInterruptibly("cut off"));
        clerk.await("cut off");

        peers.clientEnd().close();

        cutOff.assertFails().isInstanceOf(MayHaveRunException.class).hasMessageContaining("closed here");
        clerk.await("cut off interrupted");
        clerk.release("awaited");
        assertThat(awaited.join()).isEqualTo("awaited");
        assertThat(staying.add(1, 2)).isEqualTo(3);
        assertThat(client(server).later("awaited").join()).isEqualTo("awaited");
    }
}
