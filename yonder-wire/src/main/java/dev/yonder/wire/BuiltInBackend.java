package dev.yonder.wire;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The backends whose arrays are plain {@link NdArray}s. */
enum BuiltInBackend implements ArrayBackend {
    HEAP,
    OFF_HEAP;

    @Override
    public NdArray allocate(DType dtype, ByteOrder order, long size, @Nullable String device) {
        if (this == HEAP) {
            return NdArray.zeros(dtype, order, size);
        }
        long bytes = size * dtype.itemSize();
        if (bytes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a direct buffer holds less than 2 GiB, not " + bytes + " bytes");
        }
        return NdArray.wrap(dtype, ByteBuffer.allocateDirect((int) bytes).order(order), size);
    }

    @Override
    public NdArray fromNdArray(NdArray array, @Nullable String device) {
        if (this == HEAP || array.isDirect()) {
            return array;
        }
        NdArray direct = allocate(array.dtype(), array.order(), array.size(), device);
        array.getBytes(0, direct.toByteBuffer(), (int) array.byteSize());
        return direct.reshape(array.shape());
    }

    @Override
    public @Nullable NdArray toNdArray(Object value) {
        return value instanceof NdArray array ? array : null;
    }
}
