package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.syntax.BinaryMarkers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A binary document ends with each buffer's type, which only some ways of reading need. */
class BufferTypesTest {
    private static final byte[] BUFFER = {7, 8};

    @ParameterizedTest
    @EnumSource(names = {"LOADS", "READER_WHOLE", "SPLIT_PARSE_RESTORE"})
    void aTypeThatDisagreesWithTheValueIsRefusedEveryWay(Way way) {
        assertThat(way.read(bytesAs(BinaryMarkers.UNTYPED), Frames.BINARY)).isEqualTo(BUFFER);
        for (int type : new int[] {0, 1, 0x68}) {
            assertThatThrownBy(() -> way.read(bytesAs(type), Frames.BINARY)).isInstanceOf(WireException.class);
        }
    }

    private static byte[] bytesAs(int type) {
        return Frames.frame(new byte[] {(byte) BinaryMarkers.MAGIC, (byte) BinaryMarkers.BYTES, (byte) type}, BUFFER);
    }
}
