package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import dev.yonder.wire.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A peer that dies, freezes or talks nonsense loses its own connection, and the reason is told. */
class BrokenPeersTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    @Test
    void aKilledServerFailsEveryPendingCallAsMayHaveRun() throws IOException {
        try (OtherJvm server = new OtherJvm(Desk.class, Clerk.class)) {
            // No heartbeat can be what ends the calls.
            Connection connection = peers.add(Yonder.builder()
                    .maxSilence(ChronoUnit.FOREVER.getDuration())
                    .connect(server.address()));
            Desk desk = connection.root(Desk.class);
            List<CompletableFuture<String>> pending = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                pending.add(desk.later("future"));
                pending.add(Peers.inThread(() -> desk.hold("held")));
            }
            Caller<String> declaring = new Caller<>(() -> desk.holdIo("held"));
            Peers.eventually("all are sent", () -> connection.statistics().pendingCalls() == 17);

            server.close();

            pending.forEach(call -> Caller.assertFails(call)
                    .isInstanceOf(MayHaveRunException.class)
                    .hasMessageContaining("the call may have run"));
            declaring.assertFails().isInstanceOf(IOException.class).hasMessageContaining("the call may have run");
            assertThatThrownBy(() -> desk.add(1, 2)).isInstanceOf(NotRunException.class);
        }
    }

    @Test
    void aPeerThatGoesWithoutAByeIsNotSaidToHaveClosed() {
        Caller<Integer> caller;
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            caller = new Caller<>(() -> desk.add(1, 2));
            server.nextRequest();
        }
        caller.assertFails().isInstanceOf(MayHaveRunException.class).hasMessageContaining("the peer went away");
    }

    @Test
    void aSilentPeerIsGivenUpAfterMaxSilence() {
        try (Warnings warnings = new Warnings();
                ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder().maxSilence(Duration.ofMillis(200)))) {
            assertThatThrownBy(() -> server.client().root(Desk.class))
                    .hasMessageContaining("nothing arrived for maxSilence (200 ms)");
            assertThat(warnings.next()).contains("maxSilence");
            server.awaitEnd();
        }
    }

    @Test
    void heartbeatsGoOutWhileUserCodeIsSlow() {
        try (ScriptedPeer client = ScriptedPeer.dial(peers.add(Yonder.serve(Peers.ANY_PORT, Desk.class, clerk)))) {
            client.hello(Map.of("version", 2, "yonder", Map.of("version", 2, "max_silence", 100)));
            long held = client.blockingRequest(client.root(), "hold", "held");
            clerk.await("held");
            long earlier = client.sync().stream()
                    .filter(message -> message.isNotice("ping"))
                    .count();

            for (int i = 0; i < earlier + 3; i++) {
                client.nextNotice("ping");
            }

            clerk.release("held");
            assertThat(client.replyTo(held).value()).isEqualTo("held");
        }
    }

    @Test
    void heartbeatsKeepAnIdleConnectionOpen() {
        Server server =
                peers.add(Yonder.builder().maxSilence(Duration.ofSeconds(1)).serve(Peers.ANY_PORT, Desk.class, clerk));
        Desk idle = peers.connect(server).root(Desk.class);

        // The silent one came later, so the server's patience with the idle one has been tried for longer.
        try (Warnings warnings = new Warnings();
                ScriptedPeer silent = ScriptedPeer.clientOf(server)) {
            silent.awaitEnd();
            assertThat(warnings.next()).contains("maxSilence (1 s)");
        }

        assertThat(idle.add(1, 2)).isEqualTo(3);
    }

    @Test
    void aPeerThatStopsReadingIsGivenUpAlthoughBothSendHeartbeats() {
        Supplier<byte[]> source = () -> new byte[16 << 20];
        Server server = peers.add(Yonder.builder()
                .maxSilence(Duration.ofMillis(500))
                .serve(Peers.ANY_PORT, new TypeRef<Supplier<byte[]>>() {}, source));
        try (Warnings warnings = new Warnings();
                ScriptedPeer deaf = ScriptedPeer.dial(server)) {
            deaf.hello(Map.of("version", 2, "yonder", Map.of("version", 2, "max_silence", 500)));
            deaf.request(deaf.root(), "get");

            assertThatThrownBy(() -> Peers.eventually("it is hung up on", () -> {
                        deaf.notice("ping", null);
                        return false;
                    }))
                    .isInstanceOf(UncheckedIOException.class);
            assertThat(warnings.next()).contains("stopped reading");
        }
    }

    static Stream<Arguments> nonsense() {
        return Stream.of(
                Arguments.of("maxBuffers", new byte[] {-1, -1, -1, -1, 1, 0, 0, 0}),
                Arguments.of("maxFrameSize", new byte[] {0, 0, 0, 0, -1, -1, -1, 127}),
                Arguments.of("a frame was refused", new byte[] {0, 0, 0, 0, 2, 0, 0, 0, '[', '}'}),
                Arguments.of("expected List", Wire.dumps("text")),
                Arguments.of("expected 3 items", Wire.dumps(List.of(1))),
                Arguments.of("unexpected message of kind 9", Wire.dumps(List.of("name", 9, 0))),
                Arguments.of("which was never sent", Wire.dumps(List.of(5, 0, 0))),
                Arguments.of("a request has 7 items", Wire.dumps(List.of(9, "", "root", List.of(), Map.of(), 0, 0))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("nonsense")
    void aMalformedFrameClosesOnlyItsOwnConnection(String reason, byte[] frame) {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Desk.class, clerk));
        CompletableFuture<String> other = peers.connect(server).root(Desk.class).later("other");
        try (Warnings warnings = new Warnings();
                ScriptedPeer client = ScriptedPeer.clientOf(server)) {
            client.sendBytes(frame);

            assertThat(client.nextNotice("bye").toString()).contains(reason);
            client.awaitEnd();
            assertThat(warnings.next()).contains(reason);
        }
        clerk.release("other");
        assertThat(other.join()).isEqualTo("other");
    }

    @Test
    void aClientAboveMaxConnectionsIsToldWhatMayBeWrong() {
        Server server = peers.add(Yonder.builder().maxConnections(1).serve(Peers.ANY_PORT, Desk.class, clerk));
        peers.connect(server);

        assertThatThrownBy(() -> peers.connect(server))
                .isInstanceOf(NotRunException.class)
                .hasMessageContaining("maxConnections")
                .hasMessageNotContaining("may have run");
    }
}
