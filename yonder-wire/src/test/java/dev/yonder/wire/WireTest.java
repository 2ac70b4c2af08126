package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.dict.MixedKeyMap;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    @Test
    void writesJavaTypesAsTheFormatsOwn() {
        assertThat(Frames.textOf(
                        List.of(1, (short) 2, (byte) -3, 0.5f, BigInteger.TEN, new TreeMap<>(Map.of("a", true)))))
                .isEqualTo("[1,2,-3,0.5,10,{'a':true}]");
        assertThat(Frames.textOf(List.of(new char[1], new byte[1], new Complex(1, 2))))
                .isEqualTo(
                        "[{'__t':'nd','d':'<u2','s':[1],'b':0},{'__t':'bytes','b':1},{'__t':'nd','d':'<c16','s':[],'b':2}]");
        assertThat(Frames.textOf(new Tagged("ref", null))).isEqualTo("{'__t':'ref','v':null}");
    }

    @Test
    void binaryDocumentsAreSpelledAsDocumented() {
        Object value = List.of(7, -1, "é", new Tagged("rec", Tuple.of(true)), Map.of(), new float[200]);
        assertThat(Wire.encode(value, Frames.BINARY).document())
                .isEqualTo(ByteBuffer.wrap(Frames.bytes(
                        0xB1, 0x89, 6, 7, 0x83, 0xFF, 0xFF, 0xFF, 0xFF, 0x87, 1, 0xE9, 0x93, 1, 0x8A, 1, 0x82, 0x8B, 0,
                        0x8F, 10, 1, 0xC8, 1, 10)));
    }

    @Test
    void refusesAnUnsupportedValueByTypeAndPlace() {
        assertThatThrownBy(() -> Wire.dumps(List.of(0, Map.of("when", new StringBuilder()))))
                .isExactlyInstanceOf(WireException.class)
                .hasMessageStartingWith("cannot encode value[1][\"when\"]: the format has no java.lang.StringBuilder");
        assertThatThrownBy(() -> Wire.dumps(new Tagged("ref", 1)))
                .hasMessageContaining("does not list the tag \"ref\"");
        assertThatThrownBy(() -> Wire.loads(Wire.dumps(new Tagged("ref", 1), Frames.JSON)))
                .hasMessageContaining("unknown tag");
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void neverWritesWhatItWouldRefuse(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format);
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        var twins = new IdentityHashMap<String, Integer>();
        twins.put("ab", 1);
        twins.put("a".concat("b"), 2);
        for (Object value : List.of(
                cycle,
                twins,
                Map.of(1, 0, 1L, 0),
                Map.of(1.0, 0, true, 0),
                Map.of(List.of(), 0),
                Map.of(new byte[1], 0, new byte[] {0}, 0),
                BigInteger.TEN.pow(4300))) {
            assertThatThrownBy(() -> Wire.dumps(value, dialect)).isExactlyInstanceOf(WireException.class);
        }
        BigInteger longest = BigInteger.ONE.subtract(BigInteger.TEN.pow(4300));
        assertThat(Wire.loads(Wire.dumps(longest, dialect), dialect)).isEqualTo(longest);
    }

    @Test
    void stopsEncodingOnceTheSizeLimitIsPassed() {
        Object value = 0;
        for (int i = 0; i < 60; i++) {
            value = List.of(value, value);
        }
        Object enormous = value;
        assertThatThrownBy(() -> Wire.encode(enormous, Dialect.UNIENV.withMaxFrameSize(1000)))
                .hasMessageContaining("maxFrameSize (1000)");
    }

    @Test
    void binaryDocumentsHoldArraysInlineOnceBuffersRunOut() {
        List<NdArray> rows = Collections.nCopies(3, NdArray.wrap(new double[100]));
        Dialect dialect = Frames.BINARY.withMaxBuffers(1);
        assertThat(Wire.loads(Wire.dumps(rows, dialect), dialect)).isEqualTo(rows);
        assertThatThrownBy(() -> Wire.dumps(rows, Frames.JSON.withMaxBuffers(1)))
                .hasMessageContaining("maxBuffers (1)");
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void resolvesTagsInTextOrderInnermostFirst(DocumentFormat format) {
        List<Object> calls = new ArrayList<>();
        Dialect dialect = Dialect.UNIENV.withDocuments(format).withTags(List.of("a", "b"), (tag, value) -> {
            calls.add(tag + value);
            return calls.size();
        });
        Object value = List.of(
                new Tagged("a", List.of(new Tagged("b", "x"), new Tagged("a", null))),
                new Tagged("b", 9),
                new int[999]);
        List<?> read = (List<?>) Way.READER_BYTE_BY_BYTE.read(Wire.dumps(value, dialect), dialect);
        assertThat(calls).containsExactly("bx", "anull", "a[1, 2]", "b9");
        assertThat(read.subList(0, 2)).isEqualTo(List.of(3, 4));
    }

    @Test
    void refusesTagsThatWouldBeAmbiguous() {
        assertThatThrownBy(() -> Dialect.UNIENV.withTags(List.of("nd"), Tagged::new))
                .hasMessageContaining("built in");
        assertThatThrownBy(() -> Dialect.UNIENV.withTags(List.of("a", "a"), Tagged::new))
                .hasMessageContaining("twice");
    }

    @Test
    void findsKeysByContent() {
        Map<?, ?> dict = (Map<?, ?>) Wire.loads(
                Wire.dumps(Map.of(new byte[] {1}, "a", Tuple.of(new byte[] {2}, 3), "b", 4, "c")));
        assertThat(dict.get(new byte[] {1})).isEqualTo("a");
        assertThat(dict.get(Tuple.of(new byte[] {2}, 3L))).isEqualTo("b");
        assertThat(dict.get(4L)).isEqualTo("c");
        assertThat(dict.get(new Object())).isNull();
    }

    /** In quadratic time this would take many minutes. */
    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void collidingKeysOfMixedKindsStayCheap(DocumentFormat format) {
        Map<Object, Object> dict = new MixedKeyMap();
        for (long i = 1; i <= 60_000; i++) {
            long hashesToZero = i << 32 | i;
            dict.put(hashesToZero, 0);
            dict.put(Double.longBitsToDouble(hashesToZero), 0);
            dict.put(Tuple.of(hashesToZero), 0);
        }
        Dialect dialect = Dialect.UNIENV.withDocuments(format);
        assertThat(((Map<?, ?>) Wire.loads(Wire.dumps(dict, dialect), dialect)).size())
                .isEqualTo(180_000);
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void theDeepestAllowedNestingFitsTheStack(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format).withMaxDepth(512);
        Object value = 0L;
        for (int i = 0; i < 512; i++) {
            value = Map.of(1L, value);
        }
        byte[] frame = Wire.dumps(value, dialect);
        assertThat(Wire.dumps(Wire.loads(frame, dialect), dialect)).isEqualTo(frame);
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void borrowsLargeArraysAndCopiesSmallOnes(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format);
        int[] small = new int[200];
        int[] large = new int[2000];
        assertThat(Wire.encode(small, dialect).borrows()).isFalse();
        Frame frame = Wire.encode(List.of(small, large), dialect);
        Frame copy = frame.detached();
        small[0] = 1;
        large[0] = 1;

        assertThat(frame.borrows()).isTrue();
        assertThat(copy.borrows()).isFalse();
        assertThat(Wire.loads(frame.toByteArray(), dialect))
                .isEqualTo(List.of(NdArray.wrap(new int[200]), NdArray.wrap(large)));
        assertThat(copy.toByteArray()).isEqualTo(Wire.dumps(List.of(new int[200], new int[2000]), dialect));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 1001, 16_500, 20_003})
    void aDetachedCursorNoLongerSeesTheCallersArrays(int written) {
        double[] first = new Random(1).doubles(2000).toArray();
        long[] second = new Random(2).longs(1000).toArray();
        Frame frame = Wire.encode(List.of(first, second));
        byte[] expected = frame.toByteArray();
        ByteBuffer target = ByteBuffer.allocate(expected.length).limit(written);
        FrameCursor cursor = frame.cursor();

        assertThat(cursor.writeTo(target)).isFalse();
        cursor.detach();
        Arrays.fill(first, 0);
        Arrays.fill(second, 0);

        assertThat(cursor.writeTo(target.limit(expected.length))).isTrue();
        assertThat(target.array()).isEqualTo(expected);
    }

    @Test
    void restoreSharesTheBuffersAndLoadsDoesNot() {
        byte[] frame = Wire.dumps(new short[] {1});
        NdArray shared = (NdArray) Way.SPLIT_PARSE_RESTORE.read(frame, Dialect.UNIENV);
        NdArray copied = (NdArray) Wire.loads(frame);
        frame[frame.length - 2] = 9;
        assertThat(shared.getLong(0)).isEqualTo(9);
        assertThat(copied.getLong(0)).isEqualTo(1);
    }

    @Test
    void readsAHeaderWithoutTheRestOfItsFrame() {
        byte[] frame = Wire.dumps(new byte[5]);
        Header header = Wire.readHeader(Arrays.copyOf(frame, 16));
        assertThat(header.frameSize()).isEqualTo(frame.length);
        assertThat(header.bufferLength(0)).isEqualTo(5);
        assertThat(Wire.parse(Wire.split(frame).document())).isEqualTo(Map.of("__t", "bytes", "b", 0L));
    }
}
