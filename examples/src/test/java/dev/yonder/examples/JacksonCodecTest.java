package dev.yonder.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.Wire;
import dev.yonder.wire.WireException;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JacksonCodecTest {
    private static final Dialect CBOR = Dialect.UNIENV.withDocuments(JacksonCodec.CBOR);

    @Test
    void writesStandardCbor() {
        assertThat(Wire.dumps(Map.of("a", List.of(1, -2)), CBOR)).isEqualTo(frame("a16161820121"));
    }

    @Test
    void valuesComeBackEqual() {
        List<Object> values = Arrays.asList(
                null,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                BigInteger.TWO.pow(63),
                BigInteger.TWO.pow(64).negate(),
                BigInteger.TEN.pow(4000),
                -0.0,
                0.1,
                Double.NaN,
                "\u00e9\ud83d\ude00",
                Map.of("k".repeat(60_000), "", "", true),
                Map.of(1L, Tuple.of("__t")),
                NdArray.wrap(new float[] {1, 2}),
                BoxSpace.of(DType.FLOAT32, -1, 1, 3));
        assertThat(Wire.loads(Wire.dumps(values, CBOR), CBOR)).isEqualTo(values);
    }

    @Test
    void refusesTextThatCborCannotHold() {
        for (Object value : List.of("a\ud83d", Map.of("\ude00", 1))) {
            assertThatThrownBy(() -> Wire.dumps(value, CBOR))
                    .isInstanceOf(WireException.class)
                    .hasMessageContaining("cannot encode value as cbor");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', 1, expected a value",
        "01, 2, bytes follow",
        "4100, 1, expected a value",
        "a2616101616102, 1, appears twice",
        "81, 100000, maxDepth",
        "9f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000, 20, maxElements",
        "7a7fffffff, 1, cbor document is refused"
    })
    void refusesBadDocuments(String hex, int times, String reason) {
        assertThatThrownBy(() -> Wire.loads(frame(hex.repeat(times)), CBOR.withMaxElements(10)))
                .isInstanceOf(WireException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void readsTheBuiltInFormatsWhichDoNotReadIt() {
        for (DocumentFormat format : List.of(DocumentFormat.JSON, DocumentFormat.BINARY)) {
            Dialect builtIn = Dialect.UNIENV.withDocuments(format);
            assertThat(Wire.loads(Wire.dumps("text", builtIn), CBOR)).isEqualTo("text");
            assertThatThrownBy(() -> Wire.loads(Wire.dumps("text", CBOR), builtIn))
                    .hasMessageContaining("a document codec wrote it");
            assertThatThrownBy(() -> DocumentFormat.of(format.name(), new JacksonCodec(JacksonCodec.cborFactory())))
                    .hasMessageContaining("built in");
        }
    }

    private static byte[] frame(String hex) {
        byte[] document = HexFormat.of().parseHex("b2" + hex);
        return ByteBuffer.allocate(8 + document.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0)
                .putInt(document.length)
                .put(document)
                .array();
    }
}
