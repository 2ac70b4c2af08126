package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.wire.value.Tagged;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An interrupt, a deadline or a cancellation ends the wait, and leaves the connection usable. */
class GivingUpTest {
    private static final Duration SOON = Duration.ofMillis(50);

    /** More than the sockets' buffers take. */
    private static final int LARGE = 24 << 20;

    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    private Desk desk() {
        return peers.proxy(Desk.class, clerk);
    }

    /** Asking for the root passes the guard, so its answer shows that the server has read all before it. */
    private void awaitServerHasRead() {
        peers.clientEnd().root(Desk.class);
    }

    @Test
    void aRunningCallIsInterruptedIfItDeclaresIt() {
        Desk desk = desk();
        Caller<String> caller = new Caller<>(() -> desk.holdInterruptibly("held"));
        clerk.await("held");

        caller.interrupt().assertFails().isInstanceOf(InterruptedException.class);

        assertThat(caller.endedInterrupted()).isFalse();
        clerk.await("held interrupted");
        clerk.release("next");
        desk.hold("next");
        assertThat(clerk.log).containsExactly("held", "held interrupted", "next");
    }

    @Test
    void aRunningCallThatDoesNotDeclareItIsLeftAlone() {
        Desk desk = desk();
        Caller<String> caller = new Caller<>(() -> desk.hold("held"));
        clerk.await("held");

        caller.interrupt().assertFails().isInstanceOf(MayHaveRunException.class).hasMessageContaining("interrupted");

        assertThat(caller.endedInterrupted()).isTrue();
        awaitServerHasRead();
        clerk.release("held");
        desk.note("next");
        assertThat(clerk.log).containsExactly("held", "next");
    }

    @Test
    void anEarlierInterruptStopsOnlyAMethodThatDeclaresIt() {
        Desk desk = desk();
        Thread.currentThread().interrupt();

        assertThat(desk.note("cleaning up")).isEqualTo("cleaning up");
        assertThatThrownBy(() -> desk.holdInterruptibly("never")).isInstanceOf(InterruptedException.class);

        assertThat(Thread.interrupted()).isFalse();
        assertThat(clerk.log).containsExactly("cleaning up");
    }

    @Test
    void anInterruptWhileTheArgumentsAreBoxedIsNotLost() {
        YonderBuilder options = Yonder.builder()
                .adapt(
                        StringBuilder.class,
                        String.class,
                        text -> {
                            Thread.currentThread().interrupt();
                            return text.toString();
                        },
                        StringBuilder::new);
        Sleepy sleepy = peers.proxy(options, Sleepy.class, name -> clerk.holdInterruptibly(name.toString()));

        new Caller<>(() -> sleepy.sleep(new StringBuilder("held")))
                .assertFails()
                .isInstanceOf(InterruptedException.class);
    }

    interface Sleepy {
        String sleep(StringBuilder name) throws InterruptedException;
    }

    @Test
    void anInterruptInTheMiddleOfALargeWriteFreesTheArrayAndKeepsTheFrameWhole() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            byte[] bytes = new byte[LARGE];
            Caller<Boolean> caller = Caller.of(() -> desk.holdThenFill("large", bytes));
            Peers.eventually("the write has begun", server::hasUnread);

            caller.interrupt().assertFails().isInstanceOf(MayHaveRunException.class);

            assertArrivesUnchanged(server, desk, bytes);
        }
    }

    @Test
    void soDoesADeadline() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            byte[] bytes = new byte[LARGE];
            // On a busy machine the time may be up before anything is sent.
            Peers.eventually("a write has begun", () -> {
                assertThatThrownBy(() -> Yonder.withTimeout(desk, SOON).holdThenFill("large", bytes))
                        .isInstanceOf(TimedOutException.class);
                return server.hasUnread();
            });

            assertArrivesUnchanged(server, desk, bytes);
        }
    }

    private static void assertArrivesUnchanged(ScriptedPeer server, Desk desk, byte[] zeros) {
        Arrays.fill(zeros, (byte) 7);
        Message large = server.nextRequest();
        assertThat(Arrays.mismatch(bytesIn(large.arguments().get(1)), new byte[LARGE]))
                .isEqualTo(-1);
        assertThat(server.nextNotice("cancel")).isEqualTo(large.id());

        Caller<Integer> next = new Caller<>(() -> desk.add(1, 2));
        server.reply(server.nextRequest(), 3);
        assertThat(next.result()).isEqualTo(3);
    }

    /** A lent array is a tag whose last part is the elements. */
    private static byte[] bytesIn(Object argument) {
        List<?> parts = (List<?>) ((Tagged) argument).value();
        return (byte[]) parts.get(parts.size() - 1);
    }

    @Test
    void eachKindOfDeadlineEndsTheWait() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            Desk hasty = Yonder.withTimeout(desk, SOON);

            assertThatThrownBy(() -> hasty.add(1, 2))
                    .isInstanceOf(TimedOutException.class)
                    .hasMessageContaining("Desk.add");
            assertThatThrownBy(() -> Yonder.within(SOON, () -> desk.add(1, 2))).isInstanceOf(TimedOutException.class);
            Caller.assertFails(hasty.later("never")).isInstanceOf(TimedOutException.class);
            assertThat(server.client().statistics().pendingCalls()).isZero();
        }
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder().callTimeout(SOON))) {
            assertThatThrownBy(() -> server.client().root(Desk.class)).isInstanceOf(TimedOutException.class);
        }
    }

    @Test
    void aDeadlineReachesTheCallsThatACallMakes() {
        try (ScriptedPeer last = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk behind = last.serveRoot(Desk.class);
            IntSupplier front = peers.proxy(IntSupplier.class, () -> behind.add(1, 2));
            Caller<Integer> caller = new Caller<>(() -> Yonder.within(Duration.ofHours(1), front::getAsInt));

            Message request = last.nextRequest();
            last.reply(request, 3);

            Map<?, ?> context = (Map<?, ?>) request.items().get(9);
            assertThat(Duration.ofMillis((Long) context.get("timeout")).toMinutes())
                    .isBetween(55L, 60L);
            assertThat(caller.result()).isEqualTo(3);
        }
    }

    @Test
    void queuedCallsAreDropped() {
        Desk desk = desk();
        Caller<String> holder = new Caller<>(() -> desk.hold("held"));
        clerk.await("held");
        Caller<String> interrupted = new Caller<>(() -> desk.note("interrupted"));
        Peers.eventually("it is queued", () -> peers.serverEnd().statistics().servedCalls() == 2);

        interrupted.interrupt().assertFails().isInstanceOf(MayHaveRunException.class);
        assertThatThrownBy(() -> Yonder.withTimeout(desk, SOON).note("late")).isInstanceOf(TimedOutException.class);
        desk.later("cancelled").cancel(true);

        awaitServerHasRead();
        clerk.release("held");
        holder.result();
        desk.note("next");
        assertThat(clerk.log).containsExactly("held", "next");
    }

    @Test
    void aLateNestedCallFails() {
        Desk desk = desk();
        Caller<Boolean> caller = Caller.of(() -> desk.holdThenRun("held", () -> clerk.note("callback")));
        clerk.await("held");
        caller.interrupt().assertFails();

        clerk.release("held");

        clerk.await("held got NotRunException");
        assertThat(clerk.log).doesNotContain("callback");
    }

    @Test
    void aCallbackAndAReplyThatCrossTheCancellationComeToNothing() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            Caller<Boolean> caller = Caller.of(() -> desk.holdThenRun("held", () -> clerk.note("callback")));
            Message request = server.nextRequest();
            caller.interrupt().assertFails();

            long callback = server.callback(
                    request, ScriptedPeer.idOf(request.arguments().get(1)), "run");
            server.reply(request, null);

            assertThat(server.replyTo(callback).failure())
                    .startsWith("yonder.NotRun")
                    .contains("has given up");
            assertThat(server.nextNotice("cancel")).isEqualTo(request.id());
            assertThat(clerk.log).isEmpty();
        }
    }

    @Test
    void aCancellationThatCrossesTheReplyBringsNoSecondAnswer() {
        try (ScriptedPeer client = ScriptedPeer.clientOf(peers.add(Yonder.serve(Peers.ANY_PORT, Desk.class, clerk)))) {
            long id = client.blockingRequest(client.root(), "add", 1, 2);
            assertThat(client.replyTo(id).value()).isEqualTo(3L);

            client.notice("cancel", id);

            assertThat(client.sync()).noneMatch(message -> message.isReplyTo(id));
        }
    }

    @Test
    void theCallersArrayIsNotTouchedAfterwards() {
        Desk desk = desk();
        byte[] bytes = new byte[4];
        Caller<Boolean> caller = Caller.of(() -> desk.holdThenFill("held", bytes));
        clerk.await("held");
        caller.interrupt().assertFails();

        clerk.release("held");
        byte[] control = new byte[4];
        desk.holdThenFill("held", control);

        assertThat(control).containsOnly(1);
        assertThat(bytes).containsOnly(0);
    }

    @Test
    void cancellingAFutureCancelsTheOriginalOnceNobodyElseWaits() {
        Desk desk = desk();
        CompletableFuture<String> first = desk.later("shared");
        CompletableFuture<String> second = desk.later("shared");
        desk.note("both have run");
        CompletableFuture<String> original = clerk.releaseOf("shared");

        first.cancel(true);
        Peers.eventually("one is left", () -> peers.serverEnd().statistics().servedCalls() == 1);
        assertThat(original).isNotDone();
        second.cancel(true);

        Peers.eventually("the original is cancelled", original::isCancelled);
    }

    @Test
    void theOtherWaiterStillGetsTheResult() {
        Desk desk = desk();
        CompletableFuture<String> cancelled = desk.later("shared");
        CompletableFuture<String> kept = desk.later("shared");
        desk.note("both have run");
        cancelled.cancel(true);
        Peers.eventually("one is left", () -> peers.serverEnd().statistics().servedCalls() == 1);

        clerk.release("shared");

        assertThat(kept.join()).isEqualTo("shared");
    }

    @Test
    void aWaiterInTheOwnersProcessCountsToo() {
        Desk desk = desk();
        CompletableFuture<String> remote = desk.later("shared");
        desk.note("it has run");
        CompletableFuture<Integer> local = clerk.releaseOf("shared").thenApply(String::length);
        remote.cancel(true);
        Peers.eventually("none is left", () -> peers.serverEnd().statistics().servedCalls() == 0);

        clerk.release("shared");

        assertThat(local.join()).isEqualTo(6);
    }
}
