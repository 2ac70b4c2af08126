package dev.yonder.wire;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Decides what arrays arrive as, and lets an array library's own type be sent as it is. An implementation must be safe
 * for any number of threads. A device is a name that only the backend interprets, or null for its default.
 */
public interface ArrayBackend {
    /** Returns the default backend: {@link NdArray}s over primitive arrays. It has no devices. */
    static ArrayBackend heap() {
        return BuiltInBackend.HEAP;
    }

    /** Returns the backend for native code: {@link NdArray}s over direct buffers. It has no devices. */
    static ArrayBackend offHeap() {
        return BuiltInBackend.OFF_HEAP;
    }

    /**
     * Returns a received array as this backend's type, which may keep its memory.
     *
     * @throws IllegalArgumentException if the backend cannot hold such an array; the frame is then refused
     */
    Object fromNdArray(NdArray array, @Nullable String device);

    /** Returns one of this backend's arrays for sending, uncopied if possible, or null for any other value. */
    @Nullable
    NdArray toNdArray(Object value);

    /** Returns the 1-d array in which arriving bytes land, before {@link #fromNdArray} sees it in its shape. */
    default NdArray allocate(DType dtype, ByteOrder order, long size, @Nullable String device) {
        return NdArray.zeros(dtype, order, size);
    }

    /** Throws {@link IllegalArgumentException} if there is no such device. By default there is only "cpu". */
    default void checkDevice(@Nullable String device) {
        if (device != null && !device.equals("cpu")) {
            throw new IllegalArgumentException("backend " + this + " has no device " + device + "; use cpu or null");
        }
    }
}
