package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.TypeRef;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Many threads share a connection, and neither slow code nor large frames hold the others up. */
class SharingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    private Desk threadedDesk() {
        return peers.proxy(Yonder.builder().dispatcher(Dispatcher.threaded()), Desk.class, clerk);
    }

    @Test
    @Tag("watchdog")
    void thirtyTwoThreadsShareOneProxy() throws Exception {
        share(Executors.newCachedThreadPool(), 32, 200);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    @Tag("watchdog")
    void virtualThreadsShareOneProxy() throws Exception {
        share(virtualThreads(), 500, 10);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aVirtualThreadSendsALargeArrayAndCanBeInterrupted() throws Exception {
        Desk desk = threadedDesk();
        ExecutorService threads = virtualThreads();
        byte[] bytes = new byte[16 << 20];
        clerk.release("fill");
        threads.submit(() -> desk.holdThenFill("fill", bytes)).get();
        assertThat(bytes[bytes.length - 1]).isOne();

        var unused = threads.submit(() -> desk.holdInterruptibly("held"));
        clerk.await("held");
        threads.shutdownNow();

        clerk.await("held interrupted");
    }

    private static ExecutorService virtualThreads() throws ReflectiveOperationException {
        return (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    /** Each thread must get its own replies and its own callbacks. */
    private void share(ExecutorService threads, int count, int rounds) throws Exception {
        Desk desk = peers.proxy(Desk.class, clerk);
        CyclicBarrier start = new CyclicBarrier(count);
        List<Callable<Thread>> callers = IntStream.range(0, count)
                .<Callable<Thread>>mapToObj(number -> () -> {
                    Thread own = Thread.currentThread();
                    start.await();
                    for (int i = 0; i < rounds; i++) {
                        assertThat(desk.add(number * rounds, i)).isEqualTo(number * rounds + i);
                        assertThat(desk.apply(value -> Thread.currentThread() == own ? value : -1, i))
                                .isEqualTo(i);
                    }
                    return own;
                })
                .toList();
        try {
            for (Future<Thread> caller : threads.invokeAll(callers)) {
                caller.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void twoPeersSendEachOther64MiBAtOnce() {
        TypeRef<Function<ToIntFunction<byte[]>, ToIntFunction<byte[]>>> type = new TypeRef<>() {};
        ToIntFunction<byte[]> hash = Arrays::hashCode;
        AtomicReference<ToIntFunction<byte[]>> atClient = new AtomicReference<>();
        ToIntFunction<byte[]> atServer = peers.proxy(type, clients -> {
                    atClient.set(clients);
                    return hash;
                })
                .apply(hash);
        byte[] bytes = new byte[64 << 20];
        new SplittableRandom(1).nextBytes(bytes);
        CyclicBarrier start = new CyclicBarrier(2);

        List<Caller<Integer>> senders = Stream.of(atServer, atClient.get())
                .map(receiver -> new Caller<>(() -> {
                    start.await();
                    return receiver.applyAsInt(bytes);
                }))
                .toList();

        assertThat(senders).extracting(Caller::result).containsOnly(Arrays.hashCode(bytes));
    }

    @Test
    @Tag("watchdog")
    void aSlowContinuationHoldsUpNoOtherReply() {
        Desk desk = threadedDesk();
        CompletableFuture<String> slow = desk.later("first").thenApply(name -> clerk.hold("continuation"));
        CompletableFuture<String> second = desk.later("second");
        clerk.await("first", "second");
        clerk.release("first");
        clerk.await("continuation");

        clerk.release("second");

        assertThat(second.join()).isEqualTo("second");
        assertThat(desk.add(1, 2)).isEqualTo(3);
        clerk.release("continuation");
        assertThat(slow.join()).isEqualTo("continuation");
    }

    @Test
    void aSlowCallbackHoldsUpNoOtherThreadsReply() {
        Desk desk = threadedDesk();
        Caller<Integer> slow =
                new Caller<>(() -> desk.apply(value -> clerk.hold("callback").length(), 0));
        clerk.await("callback");

        assertThat(desk.add(1, 2)).isEqualTo(3);

        clerk.release("callback");
        assertThat(slow.result()).isEqualTo(8);
    }

    @Test
    void aContinuationMayBlockOnTheSameConnection() {
        Desk desk = threadedDesk();
        clerk.release("inner");
        CompletableFuture<String> outer = desk.later("outer")
                .thenApply(name -> desk.note(name) + desk.later("inner").join());

        clerk.release("outer");

        assertThat(outer.join()).isEqualTo("outerinner");
    }

    @Test
    void callsAboveMaxCallsInFlightAreTurnedAway() {
        Desk desk = peers.proxy(Yonder.builder().maxCallsInFlight(2), Desk.class, clerk);
        var both = CompletableFuture.allOf(desk.later("a"), desk.later("b"));

        assertThatThrownBy(() -> desk.note("c"))
                .isInstanceOf(OverloadedException.class)
                .hasMessageContaining("maxCallsInFlight (2)");

        List.of("a", "b").forEach(clerk::release);
        both.join();
        assertThat(clerk.log).containsExactly("a", "b");
    }
}
