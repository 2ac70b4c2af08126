package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A call that is queued behind a holder which may be waiting for it fails. */
class StuckCallsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final YonderBuilder options = Yonder.builder().maxStuck(Duration.ofMillis(50));
    private final Clerk clerk = new Clerk();

    interface Joiner {
        String join(Supplier<CompletableFuture<String>> work);

        String name();
    }

    @Test
    void behindAHolderThatWaitsForACallback() {
        Desk desk = peers.proxy(options, Desk.class, clerk);

        int result = desk.apply(
                value -> {
                    new Caller<>(() -> desk.note("stuck"))
                            .assertFails()
                            .hasMessageContainingAll(
                                    "Desk.note has waited 50 ms behind Desk.apply", "Dispatcher.threaded()")
                            .isInstanceOfSatisfying(
                                    RefusedException.class,
                                    e -> assertThat(e.mayHaveRun()).isFalse());
                    return value;
                },
                7);

        assertThat(result).isEqualTo(7);
        desk.note("next");
        assertThat(clerk.log).containsExactly("next");
    }

    @Test
    void behindAHolderThatJoinsAnAsynchronousCallback() {
        Joiner joiner = peers.proxy(options, Joiner.class, new Joiner() {
            @Override
            public String join(Supplier<CompletableFuture<String>> work) {
                return work.get().join();
            }

            @Override
            public String name() {
                return "joiner";
            }
        });

        new Caller<>(() -> joiner.join(() -> Peers.inThread(joiner::name)))
                .assertFails()
                .hasStackTraceContaining("Joiner.name has waited 50 ms behind Joiner.join");
    }

    @Test
    void anyOtherLongWaitIsOnlyLogged() {
        Desk desk = peers.proxy(options, Desk.class, clerk);
        try (Warnings warnings = new Warnings()) {
            Caller<String> holder = new Caller<>(() -> desk.hold("held"));
            clerk.await("held");
            Caller<String> patient = new Caller<>(() -> desk.note("patient"));

            assertThat(warnings.next())
                    .contains("Desk.note has waited 50 ms behind Desk.hold", "Dispatcher.threaded()");

            clerk.release("held");
            assertThat(holder.result() + patient.result()).isEqualTo("heldpatient");
        }
    }

    interface Signal {
        void await() throws Exception;

        void give();
    }

    interface Wait {
        void run() throws Exception;
    }

    static Stream<Arguments> signals() {
        Semaphore permits = new Semaphore(0);
        CountDownLatch latch = new CountDownLatch(1);
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        StampedLock stamped = new StampedLock();
        long stamp = stamped.readLock();
        List<String> mail = new ArrayList<>();
        Wait forMail = () -> {
            synchronized (mail) {
                while (mail.isEmpty()) {
                    mail.wait(60_000);
                }
            }
        };
        Runnable post = () -> {
            synchronized (mail) {
                mail.add("letter");
                mail.notifyAll();
            }
        };
        return Stream.of(
                signal("Semaphore.acquire", permits::acquire, permits::release),
                signal("CountDownLatch.await", latch::await, latch::countDown),
                signal("ArrayBlockingQueue.take", queue::take, () -> queue.add("item")),
                signal("StampedLock.writeLock", stamped::writeLock, () -> stamped.unlock(stamp)),
                signal("Object.wait", forMail, post));
    }

    private static Arguments signal(String place, Wait wait, Runnable give) {
        return Arguments.of(place, wait, give);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("signals")
    void behindAHolderThatWaitsForItsSignal(String place, Wait wait, Runnable give) {
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        Signal signal = peers.proxy(options, Signal.class, new Signal() {
            @Override
            public void await() throws Exception {
                entered.complete(true);
                wait.run();
            }

            @Override
            public void give() {
                give.run();
            }
        });
        Caller<Boolean> holder = new Caller<>(() -> {
            signal.await();
            return true;
        });
        entered.join();

        Caller.of(signal::give)
                .assertFails()
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("behind Signal.await, which waits in " + place, "Dispatcher.threaded()");
        give.run();
        assertThat(holder.result()).isTrue();
    }
}
