package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Frames that UniEnv's Python implementation wrote or refused. */
class VectorsTest {
    static Stream<Named<Map<?, ?>>> valid() throws IOException {
        return load("valid", "name");
    }

    static Stream<Named<Map<?, ?>>> invalid() throws IOException {
        return load("invalid", "name");
    }

    @ParameterizedTest
    @MethodSource("valid")
    void reproducesValidFrames(Map<?, ?> vector) {
        for (Way way : Way.values()) {
            Object value = way.read(base64(vector, "frame"), Dialect.UNIENV);
            Object throughBinary = way.read(Wire.dumps(value, Frames.BINARY), Frames.BINARY);
            assertMatches(vector, value);
            assertMatches(vector, throughBinary);
        }
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void refusesInvalidFrames(Map<?, ?> vector) {
        for (Way way : Way.values()) {
            assertThatThrownBy(() -> way.read(base64(vector, "frame"), Dialect.UNIENV), "%s", way)
                    .isExactlyInstanceOf(WireException.class);
        }
    }

    @Test
    void readsTheRecordedConversation() throws IOException {
        List<Map<?, ?>> messages =
                load("conversation", "from").<Map<?, ?>>map(Named::getPayload).toList();
        assertThat(messages).hasSize(49);
        for (Map<?, ?> message : messages) {
            byte[] frame = base64(message, "frame");
            Object value = Way.READER_RANDOM_PIECES.read(frame, Dialect.UNIENV);
            assertThat(value).isInstanceOf(List.class);
            if (!tokens(Wire.split(frame).document()).contains("jpeg")) {
                assertSameFrame(Wire.dumps(value), frame);
            }
        }
    }

    private static void assertMatches(Map<?, ?> vector, Object value) {
        if (vector.containsKey("decoded")) {
            assertThat(((NdArray) value).toByteArray()).isEqualTo(base64(vector, "decoded"));
        } else {
            String expected = vector.get("canonical").equals(true) ? "frame" : "reencoded";
            assertSameFrame(Wire.dumps(value), base64(vector, expected));
        }
    }

    private static void assertSameFrame(byte[] actual, byte[] expected) {
        assertThat(tokens(Wire.split(actual).document()))
                .isEqualTo(tokens(Wire.split(expected).document()));
        assertThat(Wire.split(actual).buffers()).isEqualTo(Wire.split(expected).buffers());
    }

    /** The JSON as an independent parser sees it: order and kinds of number count, spelling does not. */
    private static List<Object> tokens(ByteBuffer document) {
        List<Object> tokens = new ArrayList<>();
        String text = StandardCharsets.UTF_8.decode(document).toString();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                tokens.add(token);
                tokens.add(token == JsonToken.VALUE_NUMBER_FLOAT ? parser.getDoubleValue() : parser.getString());
            }
        }
        return tokens;
    }

    static Stream<Named<Map<?, ?>>> load(String file, String label) throws IOException {
        try (InputStream in = VectorsTest.class.getResourceAsStream("/vectors/" + file + ".jsonl")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> (Map<?, ?>) Wire.parse(StandardCharsets.UTF_8.encode(line)))
                    .map(vector -> Named.of((String) vector.get(label), vector));
        }
    }

    static byte[] base64(Map<?, ?> vector, String field) {
        return Base64.getDecoder().decode((String) vector.get(field));
    }
}
