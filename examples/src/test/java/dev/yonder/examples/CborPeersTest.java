package dev.yonder.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentCodec;
import dev.yonder.wire.DocumentFormat;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two endpoints use a codec if both know it by one name, and otherwise fall back to a built-in format. */
class CborPeersTest {
    @ParameterizedTest(name = "a {0} server and a {1} client")
    @CsvSource({
        "cbor, cbor, true",
        "cbor, binary, false",
        "binary, cbor, false",
        "cbor, json, false",
        "json, cbor, false",
        "cbor, another, false"
    })
    void agreeByName(String serverFormat, String clientFormat, boolean usesCodec) {
        CountingCodec atServer = new CountingCodec();
        CountingCodec atClient = new CountingCodec();
        try (Server server = Yonder.builder()
                        .documents(atServer.format(serverFormat))
                        .serve("tcp://127.0.0.1:0", new Inventory());
                Connection connection = Yonder.builder()
                        .documents(atClient.format(clientFormat))
                        .connect(server.address())) {
            Inventory inventory = connection.root(Inventory.class);
            List<String> taken = new CopyOnWriteArrayList<>();
            inventory.onTaken(taken::add);
            inventory.items().add("rope");
            inventory.take("rope");

            assertThat(taken).containsExactly("rope");
            assertThat(inventory.weights(100_000)).hasSize(100_000).containsOnly(0.5f);
            assertThatThrownBy(() -> inventory.take("rope")).isInstanceOf(NoSuchElementException.class);
        }
        assertThat(List.of(atServer.written, atServer.read, atClient.written, atClient.read))
                .allMatch(count -> usesCodec ? count.get() >= 5 : count.get() == 0);
    }

    private static final class CountingCodec implements DocumentCodec {
        private final DocumentCodec cbor = new JacksonCodec(JacksonCodec.cborFactory());
        final AtomicInteger written = new AtomicInteger();
        final AtomicInteger read = new AtomicInteger();

        DocumentFormat format(String name) {
            return switch (name) {
                case "json" -> DocumentFormat.JSON;
                case "binary" -> DocumentFormat.BINARY;
                default -> DocumentFormat.of(name, this);
            };
        }

        @Override
        public byte[] encode(Object tree) {
            written.incrementAndGet();
            return cbor.encode(tree);
        }

        @Override
        public Object decode(ByteBuffer document, Dialect limits) {
            read.incrementAndGet();
            return cbor.decode(document, limits);
        }
    }
}
