package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class BackendsTest {
    private static final NdArray SMALL = NdArray.wrap(new float[] {1, 2}).reshape(2, 1);
    private static final NdArray LARGE = NdArray.wrap(new Random(1).longs(999).toArray());

    record Tensor(NdArray data, String device) {}

    /** A library with its own array type, any device, and no complex numbers. */
    static class TensorBackend implements ArrayBackend {
        @Override
        public Object fromNdArray(NdArray array, String device) {
            if (array.dtype().isComplex()) {
                throw new IllegalArgumentException("tensors are real");
            }
            return new Tensor(array, device);
        }

        @Override
        public NdArray toNdArray(Object value) {
            return value instanceof Tensor tensor ? tensor.data() : null;
        }

        @Override
        public void checkDevice(String device) {}
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void offHeapArraysArriveInDirectBuffers(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format).withBackend(ArrayBackend.offHeap(), null);
        byte[] frame = Wire.dumps(List.of(SMALL, LARGE, CodecArray.lz4(LARGE)), dialect);
        for (Way way : Way.values()) {
            List<?> read = (List<?>) way.read(frame, dialect);
            assertThat(read)
                    .isEqualTo(List.of(SMALL, LARGE, LARGE))
                    .allMatch(array -> ((NdArray) array).toByteBuffer().isDirect());
            assertThat(Wire.loads(Wire.dumps(read))).isEqualTo(read);
        }
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void aLibrarysOwnTypeCrossesAsItIs(DocumentFormat format) {
        Dialect dialect = Dialect.UNIENV.withDocuments(format).withBackend(new TensorBackend(), "gpu:1");
        Object graph = new GraphInstance(LARGE, null, SMALL, null, null);
        Object value = List.of(new Tensor(SMALL, "gpu:1"), graph, new Tensor(LARGE, "gpu:1"));
        for (Way way : Way.values()) {
            assertThat(way.read(Wire.dumps(value, dialect), dialect)).isEqualTo(value);
        }
        MalformedFramesTest.assertRefused(
                Wire.dumps(new Complex(1, 2), dialect), dialect, "complex128[]: tensors are real");
    }

    @Test
    void refusesADeviceThatTheBackendLacks() {
        assertThatThrownBy(() -> Dialect.UNIENV.withBackend(ArrayBackend.heap(), "gpu"))
                .hasMessageContaining("no device gpu");
    }
}
