package dev.yonder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TokenTest {
    private static final String TOKEN = "correct horse battery staple";
    private static final String NONCE = "5".repeat(64);

    @RegisterExtension
    final Peers peers = new Peers();

    private static YonderBuilder guarded() {
        return Yonder.builder().token(TOKEN);
    }

    private Server serve(YonderBuilder options) {
        return peers.add(options.serve(Peers.ANY_PORT, IntBinaryOperator.class, Integer::sum));
    }

    private static Map<String, ?> hello(String part, String value) {
        return Map.of("version", 2, "yonder", Map.of("version", 2), "auth", Map.of(part, value));
    }

    private static String auth(Object hello, String part) {
        return (String) ((Map<?, ?>) ((Map<?, ?>) hello).get("auth")).get(part);
    }

    private static String challenge(ScriptedPeer client) {
        return auth(client.hello(hello("nonce", NONCE)).value(), "challenge");
    }

    private static String proof(String role, String challenge) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(TOKEN.getBytes(UTF_8), "HmacSHA256"));
        return HexFormat.of()
                .formatHex(mac.doFinal(("yonder " + role + " " + NONCE + " " + challenge).getBytes(UTF_8)));
    }

    @Test
    void theSameTokenGetsIn() {
        assertThat(peers.proxy(guarded(), IntBinaryOperator.class, Integer::sum).applyAsInt(2, 3))
                .isEqualTo(5);
    }

    @Test
    void aWrongOrMissingTokenIsNamed() {
        Server server = serve(guarded());

        assertThatThrownBy(() -> Yonder.builder().token(TOKEN + "s").connect(server.address()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("the token is wrong")
                .hasMessageNotContaining(TOKEN);
        assertThatThrownBy(() -> Yonder.connect(server.address()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("the server requires a token, and the client has none");
        assertThatThrownBy(() -> guarded().connect(serve(Yonder.builder()).address()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("the server has none");
        assertThat(server.connections()).isEmpty();
    }

    @Test
    void aHandWrittenClientIsServedOnlyAfterItsProof() throws Exception {
        try (ScriptedPeer client = ScriptedPeer.dial(serve(guarded()))) {
            assertThat(client.hello(Map.of("version", 2)).failure()).startsWith("PermissionError");
            String challenge = challenge(client);
            assertThat(client.replyTo(client.request("", "root")).failure()).contains("must be hello");

            Object answer =
                    client.hello(hello("proof", proof("client", challenge))).value();

            assertThat(auth(answer, "proof")).isEqualTo(proof("server", challenge));
            assertThat(client.hello(ScriptedPeer.HELLO).value()).isInstanceOf(Map.class);
            assertThat(client.call(client.root(), "applyAsInt", 2, 3)).isEqualTo(5L);
        }
    }

    @Test
    void aProofIsGoodOnceAndOnItsOwnConnection() throws Exception {
        Server server = serve(guarded());
        try (ScriptedPeer first = ScriptedPeer.dial(server);
                ScriptedPeer second = ScriptedPeer.dial(server)) {
            String challenge = challenge(first);
            Map<String, ?> right = hello("proof", proof("client", challenge));
            challenge(second);

            assertThat(second.hello(right).failure()).contains("token is wrong");
            assertThat(first.hello(hello("proof", proof("server", challenge))).failure())
                    .contains("token is wrong");
            assertThat(first.hello(right).failure()).startsWith("PermissionError");
        }
    }

    @Test
    void aStrangerHasOnlyAFewTries() {
        try (ScriptedPeer client = ScriptedPeer.dial(serve(guarded().connectTimeout(Duration.ofHours(1))))) {
            for (int i = 0; i < 8; i++) {
                challenge(client);
            }
            assertThat(client.hello(hello("nonce", NONCE)).failure()).contains("closing");
            client.awaitEnd();
        }
    }

    @Test
    void aServerThatEchoesTheProofIsAnImpostor() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(guarded(), hello("challenge", NONCE))) {
            Message second = server.nextRequest();
            assertThat(server.hello(ScriptedPeer.HELLO).failure()).contains("this end is the client");
            server.reply(second, hello("proof", auth(second.items().get(4), "proof")));

            assertThat(second.toString()).doesNotContain(TOKEN);
            assertThatThrownBy(server::client)
                    .cause()
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("impostor");
        }
    }

    @Test
    void aServerThatHasNotProvedTheTokenCannotSendMuch() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(guarded(), hello("challenge", NONCE))) {
            server.reply(server.nextRequest(), Map.of("padding", "x".repeat(20_000)));

            assertThatThrownBy(server::client).cause().hasMessageContaining("maxFrameSize");
        }
    }

    @Test
    void failedLoginsAreLoggedButCannotFloodTheLog() {
        Server server = serve(guarded());
        try (Warnings warnings = new Warnings()) {
            for (int i = 0; i < 12; i++) {
                assertThatThrownBy(() -> Yonder.builder().token(TOKEN + "s").connect(server.address()));
            }
            assertThatThrownBy(() -> Yonder.connect(serve(guarded()).address()));

            for (int i = 0; i < 10; i++) {
                assertThat(warnings.next())
                        .contains("127.0.0.1", "the token is wrong")
                        .doesNotContain(TOKEN);
            }
            assertThat(warnings.next()).contains("the client has none");
        }
    }

    @Test
    void theRefusalToServeStrangersComesBeforeTheBind() {
        // An address for documentation, which no machine has: binding it would fail in another way.
        assertThatThrownBy(() -> Yonder.serve("tcp://192.0.2.1:0", new Clerk()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("allowAnyoneOnTheNetwork()");
    }

    @Test
    void aFullServerSaysSo() {
        Server server = serve(Yonder.builder().maxConnections(1));
        var first = peers.connect(server);

        assertThatThrownBy(() -> Yonder.connect(server.address())).hasMessageContaining("maxConnections (1)");
        first.close();
        Peers.eventually("its place is free", () -> server.connections().isEmpty());
        assertThat(peers.connect(server).isOpen()).isTrue();
    }

    @Test
    void strangersKeepNobodyOut() {
        Server server = serve(guarded().maxConnections(1).maxHandshakes(2));
        try (ScriptedPeer oldest = ScriptedPeer.dial(server);
                ScriptedPeer newer = ScriptedPeer.dial(server)) {
            var root = peers.add(guarded().connect(server.address())).root(IntBinaryOperator.class);

            assertThat(root.applyAsInt(2, 3)).isEqualTo(5);
            oldest.awaitEnd();
            assertThat(newer.hello(ScriptedPeer.HELLO).failure()).contains("maxConnections");
        }
    }
}
