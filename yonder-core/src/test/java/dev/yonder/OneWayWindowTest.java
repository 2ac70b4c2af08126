package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.TimedOutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sender of one-way calls waits for a peer that falls behind, but no longer than its deadline. */
class OneWayWindowTest {
    private static final int MIB = 1 << 20;

    @RegisterExtension
    final Peers peers = new Peers();

    interface Sink {
        void put(byte[] bytes);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeCallsWaitInsteadOfOverloadingThePeer(boolean newProxyForEach) {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        AtomicInteger received = new AtomicInteger();
        Sink sink = peers.proxy(Yonder.builder().maxQueuedBytes(6 * MIB), Sink.class, bytes -> {
            gate.join();
            received.incrementAndGet();
        });

        Caller<Boolean> sender = Caller.of(() -> {
            Sink hasty = Yonder.oneWay(sink);
            for (int i = 0; i < 20; i++) {
                hasty = newProxyForEach ? Yonder.oneWay(sink) : hasty;
                hasty.put(new byte[3 * MIB]);
            }
            Yonder.flush(hasty);
        });
        Peers.eventually("the sender waits for an answer", () -> waitsForAnswer(sender.thread()));
        gate.complete(null);

        sender.result();
        assertThat(received).hasValue(20);
    }

    @Test
    void aPeerThatReadsNothingKeepsNoSenderBeyondItsDeadline() {
        try (ScriptedPeer deaf = ScriptedPeer.serverOf(Yonder.builder().maxSilence(Duration.ofHours(1)))) {
            Sink hasty = Yonder.oneWay(Yonder.withTimeout(deaf.serveRoot(Sink.class), Duration.ofMillis(50)));
            Runnable flood = () -> {
                for (int i = 0; i < 10; i++) {
                    hasty.put(new byte[16 * MIB]);
                }
            };

            Caller<Boolean> first = Caller.of(flood);
            Caller<Boolean> second = Caller.of(flood);

            first.assertFails().isInstanceOf(TimedOutException.class);
            second.assertFails().isInstanceOf(TimedOutException.class);
        }
    }

    private static boolean waitsForAnswer(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith("$ConditionObject"));
    }
}
