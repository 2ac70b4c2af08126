package dev.yonder.ws;

import static dev.yonder.ws.BareSocket.BINARY;
import static dev.yonder.ws.BareSocket.CLOSE;
import static dev.yonder.ws.BareSocket.CONTINUATION;
import static dev.yonder.ws.BareSocket.FINAL;
import static dev.yonder.ws.BareSocket.PING;
import static dev.yonder.ws.BareSocket.PONG;
import static dev.yonder.ws.BareSocket.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.transport.Echo;
import dev.yonder.wire.Wire;
import dev.yonder.ws.BareSocket.Fragment;
import io.netty.buffer.ByteBufUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketTest {
    private static final byte[] HELLO = Wire.dumps(List.of(1, "", "hello", List.of(), Map.of("version", 2)));

    @RegisterExtension
    final Peers peers = new Peers();

    private String address;

    @BeforeEach
    void serve() {
        address = peers.add(Yonder.builder()
                        .allowOrigin("https://Example.org:443/")
                        .connectTimeout(Duration.ofHours(1))
                        .serve("ws://127.0.0.1:0", Echo.class, new Echo.Service()))
                .address();
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:7000, https://example.org, 101",
        "127.0.0.1:7000, http://127.0.0.1:7000, 101",
        "[::1]:7000, http://[::1]:7000, 101",
        "localhost:7000, http://localhost:7000, 101",
        "127.0.0.1:7000, http://example.org, 403",
        "127.0.0.1:7000, https://example.org.example.net, 403",
        "127.0.0.1:7000, http://127.0.0.1:8000, 403",
        "127.0.0.1:7000, null, 403",
        "rebound.example:7000, http://rebound.example:7000, 403"
    })
    void admitsOnlyAllowedOrigins(String host, String origin, int status) throws IOException {
        try (BareSocket socket = new BareSocket(address)) {
            assertThat(socket.upgrade("Host: " + host, "Origin: " + origin)).startsWith("HTTP/1.1 " + status);
            if (status == 403) {
                assertThat(socket.rest()).contains(origin, "allowOrigin");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "null", "example.org", "https://example.org/page", "https://*.example.org"})
    void refusesToAllowWhatIsNoOrigin(String origin) {
        assertThatThrownBy(() -> Yonder.builder().allowOrigin(origin)).hasMessageContaining("a scheme, a host");
    }

    @Test
    void tellsAPlainRequestWhatItIs() throws IOException {
        try (BareSocket socket = new BareSocket(address)) {
            assertThat(socket.request("GET / HTTP/1.1\r\nHost: x\r\n\r\n")).startsWith("HTTP/1.1 426");
            assertThat(socket.rest()).contains("only WebSocket");
        }
    }

    @Test
    void takesAFrameInAnyFragmentsWithPingsBetween() throws IOException {
        try (BareSocket socket = open()) {
            socket.send(BINARY, Arrays.copyOf(HELLO, 5));
            socket.send(FINAL | PING, new byte[] {7});
            Fragment pong = socket.receive();
            assertThat(pong.kind()).isEqualTo(FINAL | PONG);
            assertThat(pong.payload()).containsExactly(7);

            socket.send(CONTINUATION, Arrays.copyOfRange(HELLO, 5, HELLO.length));
            socket.send(FINAL | CONTINUATION, new byte[0]);
            Fragment reply = socket.receive();
            assertThat(reply.kind()).isEqualTo(FINAL | BINARY);
            assertThat((List<?>) Wire.loads(reply.payload())).first().isEqualTo(1L);

            socket.send(FINAL | CLOSE, new byte[0]);
            assertThat(socket.receive().farewell()).isEqualTo("1000 ");
        }
    }

    @Test
    void endsAtText() throws IOException {
        assertEnds("1003 a message was text", BareSocket.fragment(FINAL | TEXT, 2, new byte[] {'h', 'i'}));
    }

    @Test
    void endsAtAMessageThatIsNotOneFrameWithoutAnsweringIt() throws IOException {
        int size = HELLO.length;
        assertEnds("1007 a message held less", BareSocket.fragment(FINAL | BINARY, 0, new byte[0]));
        assertEnds(
                "1007 a message held less",
                BareSocket.fragment(FINAL | BINARY, size - 1L, Arrays.copyOf(HELLO, size - 1)));
        assertEnds(
                "1007 a message held more",
                BareSocket.fragment(FINAL | BINARY, size + 1L, Arrays.copyOf(HELLO, size + 1)));
        assertEnds(
                "1007 a message held more",
                BareSocket.fragment(BINARY, size, HELLO),
                BareSocket.fragment(FINAL | CONTINUATION, 1, new byte[1]));
    }

    @Test
    void endsAtABrokenHeader() throws IOException {
        assertEnds("1002", BareSocket.fragment(FINAL | BINARY, -1, new byte[0]));
        assertEnds("1002", BareSocket.fragment(FINAL | PING, 1L << 40, new byte[1]));
        assertEnds("1002", new byte[] {(byte) (FINAL | BINARY), 0});
    }

    @Test
    void refusesALargeFrameBeforeHelloWithoutWaitingForIt() throws IOException {
        byte[] start = Arrays.copyOf(Wire.dumps("x".repeat(1 << 20)), Refragmenter.MAX_FRAGMENT);
        assertEnds("1000", BareSocket.fragment(FINAL | BINARY, 255 << 20, start));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 125, 126, Refragmenter.MAX_FRAGMENT})
    void cutsALongFragmentHoweverItArrives(int lastPiece) {
        Random random = new Random(lastPiece);
        int piece = Refragmenter.MAX_FRAGMENT;
        byte[] payload = new byte[2 * piece + lastPiece];
        random.nextBytes(payload);
        ByteBuffer source = ByteBuffer.wrap(BareSocket.fragment(FINAL | BINARY, payload.length, payload));
        Refragmenter refragmenter = new Refragmenter();
        ByteArrayOutputStream actual = new ByteArrayOutputStream();
        while (source.position() < source.capacity()) {
            source.limit(Math.min(source.capacity(), source.position() + 1 + random.nextInt(9)));
            actual.writeBytes(ByteBufUtil.getBytes(refragmenter.next(source)));
        }

        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        int[] kinds = {BINARY, CONTINUATION, FINAL | CONTINUATION};
        for (int i = 0; i < kinds.length; i++) {
            byte[] part = Arrays.copyOfRange(payload, i * piece, Math.min(payload.length, (i + 1) * piece));
            expected.writeBytes(BareSocket.fragment(kinds[i], part.length, part));
        }
        assertThat(actual.toByteArray()).isEqualTo(expected.toByteArray());
    }

    @Test
    void givesUpOnASilentServer() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> Yonder.builder()
                            .connectTimeout(Duration.ofMillis(50))
                            .connect("ws://127.0.0.1:" + silent.getLocalPort()))
                    .hasMessageContaining("no answer within connectTimeout");
        }
    }

    private void assertEnds(String farewell, byte[]... fragments) throws IOException {
        try (BareSocket socket = open()) {
            for (byte[] fragment : fragments) {
                socket.write(fragment);
            }
            Fragment answer = socket.receive();
            assertThat(answer.kind()).isEqualTo(FINAL | CLOSE);
            assertThat(answer.farewell()).startsWith(farewell);
        }
    }

    private BareSocket open() throws IOException {
        BareSocket socket = new BareSocket(address);
        assertThat(socket.upgrade("Host: 127.0.0.1")).startsWith("HTTP/1.1 101");
        return socket;
    }
}
