package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.RefusedException;
import dev.yonder.wire.value.Tagged;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way of completing a future that was received does to its original what it would do locally. */
class ReceivedFuturesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Promises {
        CompletableFuture<String> asResult();

        List<CompletableFuture<String>> asValue();

        String state();
    }

    static final class OnePromise implements Promises {
        private final CompletableFuture<String> future = new CompletableFuture<>();

        @Override
        public CompletableFuture<String> asResult() {
            return future;
        }

        @Override
        public List<CompletableFuture<String>> asValue() {
            return List.of(future);
        }

        @Override
        public String state() {
            return stateOf(future);
        }
    }

    static Stream<Named<Consumer<CompletableFuture<String>>>> completions() {
        return Stream.of(
                Named.of("complete", future -> future.complete("a")),
                Named.of("fail", future -> future.completeExceptionally(new IllegalStateException("b"))),
                Named.of("completeAsync", future -> ignore(future.completeAsync(() -> "c", Runnable::run))),
                Named.of(
                        "completeAsync throws",
                        future -> ignore(future.completeAsync(ReceivedFuturesTest::fail, Runnable::run))),
                Named.of("obtrudeValue", future -> future.obtrudeValue("e")),
                Named.of("obtrudeException", future -> future.obtrudeException(new IllegalStateException("f"))));
    }

    @ParameterizedTest
    @MethodSource("completions")
    void reachesTheOriginal(Consumer<CompletableFuture<String>> completion) {
        List<Function<Promises, CompletableFuture<String>>> ways =
                List.of(Promises::asResult, promises -> promises.asValue().get(0));
        for (var way : ways) {
            Function<Promises, String> scene = promises -> {
                CompletableFuture<String> future = way.apply(promises);
                completion.accept(future);
                return stateOf(future) + " and " + promises.state();
            };
            for (Dispatcher dispatcher : List.of(Dispatcher.shared(), Dispatcher.threaded(), Dispatcher.async())) {
                Promises remote =
                        peers.proxy(Yonder.builder().dispatcher(dispatcher), Promises.class, new OnePromise());

                assertThat(scene.apply(remote)).isEqualTo(scene.apply(new OnePromise()));
            }
        }
    }

    @Test
    void aFutureThatCrossedAsItsOutcomeCannotBeObtruded() {
        OnePromise original = new OnePromise();
        original.future.complete("first");
        Promises promises = peers.proxy(Promises.class, original);
        CompletableFuture<String> result = promises.asResult();
        result.join();

        for (var future : List.of(result, promises.asValue().get(0))) {
            assertThatThrownBy(() -> future.obtrudeValue("second")).isInstanceOf(RefusedException.class);
            assertThat(future).isCompletedWithValue("first");
        }
    }

    @Test
    void onlyOneEndWins() {
        for (int round = 0; round < 100; round++) {
            OnePromise original = new OnePromise();
            Promises promises = peers.proxy(Promises.class, original);
            CompletableFuture<String> result = promises.asResult();
            assertThat(promises.state()).isEqualTo("pending");

            original.future.complete("owner");

            assertThat(result.complete("holder")).isFalse();
            assertThat(result).isCompletedWithValue("owner");
        }
    }

    @Test
    void aTimeoutReachesTheOriginalOfAResult() {
        Promises promises = peers.proxy(Promises.class, new OnePromise());

        assertThat(promises.asResult()
                        .completeOnTimeout("late", 1, TimeUnit.MILLISECONDS)
                        .join())
                .isEqualTo("late");
        Peers.eventually("the original has it", () -> promises.state().equals("late"));
    }

    @Test
    void aTimeoutReachesTheOriginalOfAValue() {
        Promises promises = peers.proxy(Promises.class, new OnePromise());

        assertThat(promises.asValue()
                        .get(0)
                        .completeOnTimeout("late", 1, TimeUnit.MILLISECONDS)
                        .join())
                .isEqualTo("late");
        Peers.eventually("the original has it", () -> promises.state().equals("late"));
    }

    @Test
    void aTimeoutDoesNotWaitForAFrozenPeer() {
        try (ScriptedPeer frozen = ScriptedPeer.serverOf(Yonder.builder())) {
            Promises promises = frozen.serveRoot(Promises.class);
            var received = new Caller<>(() -> promises.asValue().get(0));
            Message request = frozen.nextRequest();
            frozen.reply(request, List.of(new Tagged("future", ScriptedPeer.ref(2, frozen.describe(Runnable.class)))));

            CompletableFuture<String> future = received.result().orTimeout(1, TimeUnit.MILLISECONDS);

            Peers.eventually("it has timed out", future::isDone);
            assertThatThrownBy(future::join).hasCauseInstanceOf(TimeoutException.class);
            assertThat(frozen.next(message -> message.items().contains("@fail")).isRequest())
                    .isTrue();
        }
    }

    private static String stateOf(CompletableFuture<String> future) {
        return future.handle((value, failure) -> failure == null ? value : failure.toString())
                .getNow("pending");
    }

    private static String fail() {
        throw new IllegalStateException("d");
    }

    private static void ignore(CompletableFuture<String> unused) {}
}
