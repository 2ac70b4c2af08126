package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The first messages of a connection, against a peer that shares no code with the link. */
class HandshakeTest {
    private static final Map<String, ?> NEWER = Map.of("version", 2, "yonder", Map.of("version", 7));

    @RegisterExtension
    final Peers peers = new Peers();

    private Server serve(YonderBuilder options) {
        return peers.add(options.serve(Peers.ANY_PORT, IntBinaryOperator.class, Integer::sum));
    }

    @Test
    void aHandWrittenClientIsServed() {
        try (ScriptedPeer client = ScriptedPeer.clientOf(serve(Yonder.builder()))) {
            assertThat(client.call(client.root(), "applyAsInt", 2, 3)).isEqualTo(5L);
        }
    }

    @Test
    void aHandWrittenServerIsCalled() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            IntBinaryOperator operator = server.serveRoot(IntBinaryOperator.class);
            var result = Peers.inThread(() -> operator.applyAsInt(2, 3));
            Message request = server.nextRequest();
            server.reply(request, 6);

            assertThat(request.arguments().toArray()).containsExactly(2L, 3L);
            assertThat(result.join()).isEqualTo(6);
        }
    }

    @Test
    void aServerNamesBothVersionsOfAMismatch() {
        try (ScriptedPeer client = ScriptedPeer.dial(serve(Yonder.builder()))) {
            assertThat(client.hello(Map.of("version", 9)).failure())
                    .contains("client speaks protocol version 9, the server version 2");
            assertThat(client.hello(NEWER).failure())
                    .contains("client speaks Yonder protocol version 7, the server version 2");
        }
    }

    @Test
    void aClientNamesBothVersionsOfAMismatchAndHangsUp() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder(), NEWER)) {
            assertThatThrownBy(server::client)
                    .cause()
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("server speaks Yonder protocol version 7, the client version 2");
            server.awaitEnd();
        }
    }

    @Test
    void nothingIsServedBeforeHello() {
        try (ScriptedPeer client = ScriptedPeer.dial(serve(Yonder.builder()))) {
            assertThat(client.replyTo(client.request("", "root")).failure()).contains("must be hello");
        }
    }

    @Test
    void aClientThatNeverSaysHelloIsDropped() {
        Server server = serve(Yonder.builder().connectTimeout(Duration.ofMillis(50)));
        try (ScriptedPeer client = ScriptedPeer.dial(server)) {
            client.awaitEnd();
            Peers.eventually("it is forgotten", () -> server.connections().isEmpty());
        }
    }
}
