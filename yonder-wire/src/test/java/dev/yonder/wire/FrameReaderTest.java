package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class FrameReaderTest {
    private static final int MIB = 1 << 20;

    /** Feeds part of a frame through a staging buffer, as a socket would, and tells whether it ended. */
    private static boolean feed(FrameReader reader, FrameCursor cursor, long bytes) {
        ByteBuffer staging = ByteBuffer.allocateDirect(65_531);
        long stop = Math.max(0, cursor.remaining() - bytes);
        boolean complete = false;
        while (cursor.remaining() > stop) {
            cursor.writeTo(staging.clear().limit((int) Math.min(staging.capacity(), cursor.remaining() - stop)));
            complete = reader.read(staging.flip());
            assertThat(staging.remaining()).isZero();
        }
        return complete;
    }

    private static long allocatedBy(Runnable action) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        action.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @Test
    void readsOneFrameAtATimeAndChangesDialectBetweenThem() {
        ByteBuffer source = ByteBuffer.allocate(99)
                .put(Wire.dumps("a"))
                .put(Wire.dumps(null, Frames.BINARY))
                .put((byte) 0)
                .flip();
        FrameReader reader = new FrameReader(Dialect.UNIENV, new MemoryBudget(0));

        assertThat(reader.read(source)).isTrue();
        assertThatThrownBy(() -> reader.read(source)).isInstanceOf(IllegalStateException.class);
        assertThat(reader.take()).isEqualTo("a");
        assertThat(reader.isMidFrame()).isFalse();
        reader.dialect(Frames.BINARY);
        assertThat(reader.read(source)).isTrue();
        assertThat(reader.take()).isNull();
        assertThat(reader.read(source)).isFalse();
        assertThat(reader.isMidFrame()).isTrue();
        assertThatThrownBy(() -> reader.dialect(Dialect.UNIENV)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void framesThatArriveWholeNeedNoBudget() {
        Object value = List.of("x".repeat(5000), Collections.nCopies(200, new byte[1]), new byte[5 * MIB]);
        FrameReader reader = new FrameReader(Dialect.UNIENV, new MemoryBudget(0));
        assertThat(reader.read(ByteBuffer.wrap(Wire.dumps(value)))).isTrue();
        assertThat(reader.dropped()).isNull();
    }

    @Test
    void commitsMemoryAsBytesArrive() {
        MemoryBudget budget = MemoryBudget.unlimited();
        FrameReader reader = new FrameReader(Dialect.UNIENV, budget);
        FrameCursor cursor = Wire.encode(new byte[64 * MIB]).cursor();

        assertThat(allocatedBy(() -> feed(reader, cursor, 1000))).isLessThan(4 * MIB);
        assertThat(budget.used()).isEqualTo(64 << 10);
        feed(reader, cursor, MIB);
        assertThat(budget.used()).isBetween(1L * MIB, 2L * MIB);
        feed(reader, cursor, 2 * MIB);
        assertThat(budget.used()).isEqualTo(64 * MIB);
        reader.close();
        assertThat(budget.used()).isZero();
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void aLargeArrayLandsInItsOwnTypeWithLittleMoreMemory(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format);
        float[] sent = new float[10 * MIB];
        for (int i = 0; i < sent.length; i++) {
            sent[i] = (float) i;
        }
        Frame frame = Wire.encode(sent, dialect);
        FrameReader reader = new FrameReader(dialect, new MemoryBudget(frame.size()));

        long allocated = allocatedBy(
                () -> assertThat(feed(reader, frame.cursor(), frame.size())).isTrue());
        NdArray array = (NdArray) reader.take();

        assertThat(allocated).isLessThan(frame.size() * 6 / 5);
        assertThat(array.toFloatArray() == array.toFloatArray()).isTrue();
        assertThat(Arrays.mismatch(array.toFloatArray(), sent)).isEqualTo(-1);
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void dropsBuffersThatTheSharedBudgetRefusesAndGoesOn(DocumentFormat format) {
        Dialect dialect = Frames.JSON.withDocuments(format);
        MemoryBudget budget = new MemoryBudget(MIB + MIB / 2);
        FrameReader stalled = new FrameReader(dialect, budget);
        feed(stalled, Wire.encode(new byte[MIB], dialect).cursor(), 100);
        FrameReader reader = new FrameReader(dialect, budget);
        Object graph = new GraphInstance(NdArray.wrap(new long[99]), null, null, null, null);
        Frame frame = Wire.encode(List.of(7L, new int[999], new Tagged("ref", new byte[MIB]), graph), dialect);
        FrameCursor cursor = frame.cursor();

        assertThat(feed(reader, cursor, MIB / 2)).isFalse();
        assertThat(budget.used()).isEqualTo(MIB);
        assertThat(feed(reader, cursor, frame.size())).isTrue();
        assertThat(reader.take()).isEqualTo(Arrays.asList(7L, null, new Tagged("ref", null), null));
        assertThat(reader.dropped()).contains(" more bytes", "maxUnfinishedBytes (1572864)");

        stalled.close();
        assertThat(feed(reader, frame.cursor(), frame.size())).isTrue();
        assertThat(reader.dropped()).isNull();
        assertThat(budget.used()).isZero();
    }

    @Test
    void dropsBuffersThatMemoryRefuses() {
        ArrayBackend full = new BackendsTest.TensorBackend() {
            @Override
            public NdArray allocate(DType dtype, ByteOrder order, long size, String device) {
                throw new OutOfMemoryError("Java heap space");
            }
        };
        FrameReader reader = new FrameReader(Dialect.UNIENV.withBackend(full, null), MemoryBudget.unlimited());
        ByteBuffer source = ByteBuffer.allocate(999)
                .put(Wire.dumps(List.of(new int[9])))
                .put(Wire.dumps("next"))
                .flip();

        assertThat(reader.read(source)).isTrue();
        assertThat(reader.dropped()).contains("no memory for 36 bytes");
        assertThat(reader.take()).isEqualTo(Collections.singletonList(null));
        assertThat(reader.read(source)).isTrue();
        assertThat(reader.take()).isEqualTo("next");
    }

    @Test
    void manyEmptyBuffersCountAgainstTheBudget() {
        MemoryBudget budget = MemoryBudget.unlimited();
        Frame frame = Wire.encode(List.of(Collections.nCopies(10_000, new byte[0]), new byte[2]));
        feed(new FrameReader(Dialect.UNIENV, budget), frame.cursor(), frame.size() - 1);
        assertThat(budget.used()).isGreaterThan(MIB);
    }

    @Test
    void aDocumentThatTheBudgetRefusesEndsTheStream() {
        MemoryBudget budget = new MemoryBudget(1000);
        FrameReader reader = new FrameReader(Dialect.UNIENV, budget);
        assertThatThrownBy(() -> feed(reader, Wire.encode("x".repeat(5000)).cursor(), 100))
                .isExactlyInstanceOf(WireException.class)
                .hasMessageContaining("maxUnfinishedBytes (1000)");
        assertThat(budget.used()).isZero();
        assertThatThrownBy(() -> reader.read(ByteBuffer.allocate(1))).hasMessageContaining("closed");
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void aLargeDocumentWaitsForItsBuffers(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format);
        Object value = List.of(
                "x".repeat(5 * MIB), NdArray.wrap(new Random(1).ints(100_000).toArray()));
        assertThat(value.equals(Frames.inPieces(Wire.dumps(value, dialect), dialect, () -> 50_001)))
                .isTrue();
    }

    @Test
    void refusesAnOversizedFrameFromItsFirstEightBytes() {
        FrameReader reader = new FrameReader(Dialect.UNIENV.withMaxFrameSize(50), MemoryBudget.unlimited());
        assertThatThrownBy(() -> reader.read(ByteBuffer.wrap(Wire.dumps("x".repeat(99)), 0, 8)))
                .hasMessageContaining("109 bytes is above maxFrameSize (50)");
    }
}
