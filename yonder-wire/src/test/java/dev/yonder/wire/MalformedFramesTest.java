package dev.yonder.wire;

import static dev.yonder.wire.Frames.bytes;
import static dev.yonder.wire.Frames.frame;
import static dev.yonder.wire.Frames.json;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.syntax.BinaryMarkers;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs that UniEnv lets through although they are ambiguous or unbounded, and what limits say. */
class MalformedFramesTest {
    private static final String BOX = "{'__t':'space','v':{'type':'BoxSpace',";

    static void assertRefused(byte[] frame, Dialect dialect, String reason) {
        for (Way way : Way.values()) {
            assertThatThrownBy(() -> way.read(frame, dialect), "%s", way)
                    .isExactlyInstanceOf(WireException.class)
                    .hasMessageContaining(reason);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "{'a':null,'a':2} # appears twice",
                "{'__t':'tuple','__t':'tuple','v':[]} # appears twice",
                "{'__t':'dict','v':[[1,0],[1.0,0]]} # twice",
                "{'__t':'dict','v':[[true,0],[1,0]]} # twice",
                "{'__t':'dict','v':[['a',0],['a',0]]} # twice",
                "{'__t':'dict','v':[[18446744073709551616,0],[1.8446744073709552e19,0]]} # twice",
                "{'__t':null} # __t must be a string",
                "{'__t':'tuple','v':[],'w':1} # takes exactly v",
                "{'__t':'ref'} # takes exactly v",
                "{'__t':'nd','d':'u1','s':[0],'c':null,'b':[]} # c must be a string",
                "1e999 # beyond a double",
                "{'__t':'float','v':[]} # a float's v",
                "{'__t':'graph','v':{'n_nodes':1,'n_edges':null,'nodes_features':null,'edges_features':null,'edges':null}} # n_nodes",
                BOX + "'shape':[-1],'low':[0],'high':[1],'dtype':'int8'}} # negative axis",
                BOX + "'shape':[],'low':'0','high':1,'dtype':'int8'}} # low must be a Number",
                BOX + "'shape':[],'low':0.5,'high':1,'dtype':'int8'}} # 0.5 is no int8",
                BOX + "'shape':[],'low':0,'high':128,'dtype':'int8'}} # 128 is no int8",
                BOX + "'shape':[2,2],'low':[[0],[0,0]],'high':1,'dtype':'int8'}} # unequal length",
                BOX + "'shape':[],'low':0,'high':1,'dtype':'int8','extra':1}} # no field extra",
                BOX
                        + "'shape':[],'low':0,'high':1,'dtype':'int8','metadata':{'a':{'__t':'tuple','v':[]}}}} # JSON data only",
                "[1,\t2 3] # found '3', at byte 6",
            })
    void refusesLooseDocuments(String document, String reason) {
        assertRefused(json(document), Frames.JSON, reason);
    }

    @Test
    void refusesAnythingButStrictUtf8() {
        assertRefused(frame(bytes(0xEF, 0xBB, 0xBF, '1')), Frames.JSON, "found 0xef");
        assertRefused(frame("[1]".getBytes(StandardCharsets.UTF_16LE)), Frames.JSON, "found 0x00");
        assertRefused(frame(bytes(0, 0, 0, '1')), Frames.JSON, "found 0x00");
        assertRefused(frame(bytes('"', 0xED, 0xA0, 0x80, '"')), Frames.JSON, "expected UTF-8");
        assertRefused(frame(bytes('"', 0xE2, 0x82, '"')), Frames.JSON, "expected UTF-8");
    }

    @Test
    void refusesBoolsAboveOne() {
        byte[] frame = json("{'__t':'nd','d':'|b1','s':[2],'b':0}", bytes(1, 2));
        assertRefused(frame, Frames.JSON, "element 1 of a bool array is 2");
        assertRefused(frame, Frames.JSON.withBackend(ArrayBackend.offHeap(), null), "element 1 of a bool array is 2");
    }

    @Test
    void refusesEmptyArraysWithHugeAxes() {
        assertRefused(
                json("{'__t':'nd','d':'u1','s':[0,1099511627776],'b':0}", bytes()),
                Frames.JSON,
                "1099511627777 elements is above maxElements (4294967296)");
        assertRefused(
                json("{'__t':'nd','d':'u1','s':[0,1099511627776,1099511627776],'b':0}", bytes()),
                Frames.JSON,
                "too large");
    }

    @Test
    void refusesEqualBytesKeys() {
        String document = "{'__t':'dict','v':[[{'__t':'bytes','b':0},1],[{'__t':'bytes','b':1},2]]}";
        assertRefused(json(document, bytes(7), bytes(7)), Frames.JSON, "twice");
    }

    @Test
    void limitsNameTheSettingTheValueAndTheLimit() {
        assertRefused(json("'0123456789'"), Frames.JSON.withMaxFrameSize(19), "20 bytes is above maxFrameSize (19)");
        assertRefused(json("[[[]]]"), Frames.JSON.withMaxDepth(2), "3 levels is above maxDepth (2)");
        assertRefused(json("0", bytes(), bytes()), Frames.JSON.withMaxBuffers(1), "2 buffers is above maxBuffers (1)");
        assertRefused(json("[1,{'a':2}]"), Frames.JSON.withMaxElements(4), "5 elements is above maxElements (4)");
        assertRefused(
                json("9".repeat(31)), Frames.JSON.withMaxNumberLength(30), "31 digits is above maxNumberLength (30)");
    }

    @Test
    void parsingStopsLongBeforeAHugeTreeIsBuilt() {
        ByteBuffer document = Wire.split(json("[" + "[],".repeat(100_000))).document();
        assertThatThrownBy(() ->
                        Wire.parse(document, Frames.JSON.withMaxElements(100).withMaxBuffers(0)))
                .hasMessageContaining("maxElements (100)");
    }

    @Test
    void aJsonDialectRefusesBinaryDocuments() {
        assertThatThrownBy(() -> Wire.loads(Wire.dumps(1, Frames.BINARY)))
                .isExactlyInstanceOf(WireException.class)
                .hasMessageContaining("reads only JSON");
    }

    @Test
    void binaryContainersCannotAnnounceMoreThanTheDocumentHolds() {
        byte[] document =
                Arrays.copyOf(bytes(BinaryMarkers.MAGIC, BinaryMarkers.LIST, 90, BinaryMarkers.LIST, 90), 100);
        assertRefused(frame(document), Frames.BINARY, "more values than there are bytes");
        assertRefused(
                frame(bytes(BinaryMarkers.MAGIC, BinaryMarkers.UTF16, 0xFF, 0xFF, 0xFF, 0xFF, 7)),
                Frames.BINARY,
                "only 0 bytes are left");
        assertRefused(frame(bytes(BinaryMarkers.MAGIC, BinaryMarkers.EXTENSION, 2, 0)), Frames.BINARY, "unknown tag 2");
    }

    @Test
    void aPeersTextIsEscapedAndCutShort() {
        assertThatThrownBy(() -> Wire.loads(json("{'__t':'\\u001b[2J\\n" + "x".repeat(999) + "','v':0}")))
                .hasMessageContaining("\\u001b[2J\\u000a")
                .message()
                .hasSizeLessThan(200);
    }
}
