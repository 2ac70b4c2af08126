package dev.yonder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.Connection;
import dev.yonder.api.OverloadedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server with default options and 128 MiB, which ends at its first OutOfMemoryError, keeps serving a good client. */
class SmallHeapTest {
    private static final int MIB = 1 << 20;

    private static OtherJvm jvm;
    private static String address;
    private static Connection good;

    private final List<ScriptedPeer> others = new ArrayList<>();

    interface Store {
        int size(Set<Object> items);

        int length(byte[] bytes);

        /** Keeps the service's guard until {@code signal} returns. */
        void block(Runnable signal);
    }

    static final class QuietStore implements Store {
        private static final Logger LOG = Logger.getLogger("dev.yonder");

        QuietStore() {
            LOG.setUseParentHandlers(false);
        }

        @Override
        public int size(Set<Object> items) {
            return items.size();
        }

        @Override
        public int length(byte[] bytes) {
            return bytes.length;
        }

        @Override
        public void block(Runnable signal) {
            signal.run();
        }
    }

    @BeforeAll
    static void start() throws IOException {
        jvm = new OtherJvm(Store.class, QuietStore.class, "-Xmx128m", "-XX:+ExitOnOutOfMemoryError");
        address = jvm.address();
        good = Yonder.connect(address);
    }

    @AfterAll
    static void stop() {
        jvm.close();
    }

    @AfterEach
    void theGoodClientIsStillServedAndSoIsANewOne() {
        try (Connection fresh = Yonder.connect(address)) {
            assertThat(good.root(Store.class).length(new byte[8 * MIB])).isEqualTo(8 * MIB);
            assertThat(fresh.root(Store.class).size(Set.of(1, 2))).isEqualTo(2);
        } finally {
            others.forEach(ScriptedPeer::close);
        }
    }

    private ScriptedPeer stranger() {
        ScriptedPeer peer = ScriptedPeer.dial(address);
        others.add(peer);
        return peer;
    }

    private ScriptedPeer client() {
        ScriptedPeer peer = stranger();
        peer.hello(ScriptedPeer.HELLO).value();
        return peer;
    }

    private static byte[] frame(int claimedLength, String document) {
        byte[] text = document.getBytes(UTF_8);
        return ByteBuffer.allocate(8 + text.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0)
                .putInt(claimedLength)
                .put(text)
                .array();
    }

    private static byte[] frame(String document) {
        return frame(document.length(), document);
    }

    private static void assertClosedFor(ScriptedPeer peer, String reason) {
        assertThat(peer.nextNotice("bye").toString()).contains(reason);
    }

    @ParameterizedTest
    @ValueSource(ints = {255, 4})
    void headersThatClaimManyMibOn100Connections(int claimed) {
        for (int i = 0; i < 100; i++) {
            client().sendBytes(frame(claimed * MIB, "[1,"));
        }
        ScriptedPeer beforeHello = stranger();
        beforeHello.sendBytes(frame(255 * MIB, ""));
        beforeHello.awaitEnd();
    }

    @Test
    void aSenderOfSingleBytes() {
        ScriptedPeer slow = client();
        Store store = good.root(Store.class);
        for (byte next : frame("[7,\"\",\"ping\",[],{}]")) {
            slow.sendBytes(new byte[] {next});
            assertThat(store.size(Set.of(1))).isEqualTo(1);
        }
        assertThat(slow.replyTo(7).value()).isNull();
    }

    @Test
    void deepNesting() {
        ScriptedPeer peer = client();
        peer.sendBytes(frame("[".repeat(20_000) + "]".repeat(20_000)));
        assertClosedFor(peer, "maxDepth");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "[[]]", "{\"a\":\"b\"}", "{\"__t\":\"long\",\"v\":999}"})
    void hostsOfTinyValues(String value) {
        ScriptedPeer peer = client();
        peer.sendBytes(frame("[" + (value + ",").repeat(value.length() > 12 ? 600_000 : 1_000_000) + "{}]"));
        assertClosedFor(peer, "maxElements");
    }

    @Test
    void collidingKeys() {
        ScriptedPeer peer = client();
        List<?> keys =
                IntStream.range(0, 50_000).mapToObj(i -> List.of(i, -31 * i)).toList();

        assertThat(peer.replyTo(peer.request(peer.root(), "size", keys)).failure())
                .contains("maxCollisions");
    }

    @Test
    void aTinyJpegThatDeclaresAHugeImage() {
        byte[] jpeg = HexFormat.of().parseHex("ffd8ffc0000b083e803e8001011100ffd9");
        byte[] document = """
                [2,1,"length",[{"__t":"nd","d":"|u1","s":[16000,16000,1],"c":"jpeg","o":{"layout":"HWC"},"b":[0]}],{}]""".getBytes(UTF_8);
        ScriptedPeer peer = client();
        peer.sendBytes(ByteBuffer.allocate(16 + document.length + jpeg.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(1)
                .putInt(document.length)
                .putLong(jpeg.length)
                .put(document)
                .put(jpeg)
                .array());
        assertClosedFor(peer, "allowCompressedArrays");
    }

    @Test
    void overRelease() {
        ScriptedPeer peer = client();
        peer.notice("release", List.of(peer.root(), 2));
        assertClosedFor(peer, "released more often than it was sent");
    }

    @Test
    void aReplyThatNobodyAskedFor() {
        ScriptedPeer peer = client();
        peer.send(99, ScriptedPeer.RESULT, "surprise");
        assertClosedFor(peer, "never sent");
    }

    @Test
    void anHttpRequest() {
        ScriptedPeer browser = stranger();
        browser.sendBytes("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
        browser.awaitEnd();
    }

    @Test
    void moreStrangersThanMaxHandshakes() {
        for (int i = 0; i < 600; i++) {
            stranger().sendBytes(frame(16_000, "["));
        }
        others.get(0).awaitEnd();
    }

    @Test
    void aClientThatCallsAndNeverReads() {
        ScriptedPeer deaf = client();
        assertThatThrownBy(() -> {
                    for (int batch = 1; batch < 5000; batch++) {
                        ByteBuffer requests = ByteBuffer.allocate(40_000);
                        for (int i = 0; i < 1000; i++) {
                            requests.put(frame("[" + (1000 * batch + i) + ",9,\"none\",[],{}]"));
                        }
                        deaf.sendBytes(Arrays.copyOf(requests.array(), requests.position()));
                    }
                })
                .isInstanceOf(UncheckedIOException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeCallsThatQueueBehindASlowOne(boolean cancelled) {
        ScriptedPeer peer = client();
        long root = peer.root();
        peer.blockingRequest(root, "block", ScriptedPeer.ref(1, peer.describe(Runnable.class)));
        Message signal = peer.nextRequest();
        long last = 0;
        for (int i = 0; i < 600; i++) {
            last = peer.request(root, "length", (Object) new byte[MIB / 4]);
            if (cancelled) {
                peer.notice("cancel", last);
            }
        }
        assertThat(peer.replyTo(last).failure()).containsAnyOf("maxQueuedBytes", "given up");
        peer.reply(signal, null);
        peer.close();
        Peers.eventually("the queue has room again", () -> hasRoom(good.root(Store.class)));
    }

    private static boolean hasRoom(Store store) {
        try {
            return store.length(new byte[8 * MIB]) > 0;
        } catch (OverloadedException full) {
            return false;
        }
    }
}
