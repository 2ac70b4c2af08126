package dev.yonder.link;

import dev.yonder.wire.ArrayBackend;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Has a link's arrays land in a backend's memory, but stay {@link NdArray}s until a handler {@link #deliver}s them.
 * Only the handler knows which are the user's; and one that the backend refuses then fails a call, not the link.
 */
public record DeferredBackend(ArrayBackend backend) implements ArrayBackend {
    /** Returns a received array as the type of the backend, if any, that the dialect lands arrays for. */
    public static Object deliver(NdArray array, Dialect dialect) {
        return dialect.backend() instanceof DeferredBackend landing
                ? landing.backend.fromNdArray(array, dialect.device())
                : array;
    }

    @Override
    public NdArray fromNdArray(NdArray array, @Nullable String device) {
        return array;
    }

    @Override
    public @Nullable NdArray toNdArray(Object value) {
        return backend.toNdArray(value);
    }

    @Override
    public NdArray allocate(DType dtype, ByteOrder order, long size, @Nullable String device) {
        return backend.allocate(dtype, order, size, device);
    }

    @Override
    public void checkDevice(@Nullable String device) {
        backend.checkDevice(device);
    }
}
