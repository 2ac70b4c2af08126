package dev.yonder.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads documents in a format of your own, such as CBOR. {@link DocumentFormat#of} gives it a name.
 *
 * <p>A document is a tree of what JSON can hold: null, Boolean, Long, BigInteger beyond 64 bits, finite Double, String,
 * List, and Map with String keys in a fixed order. Tuples, arrays and other values are already tagged maps, as in JSON.
 * An implementation must be safe for any number of threads. Its exceptions reach callers as {@link WireException}.
 */
public interface DocumentCodec {
    /** Returns the bytes of a tree. */
    byte[] encode(@Nullable Object tree);

    /**
     * Returns the tree that the remaining bytes hold, and keeps no reference to them. The bytes come from a peer and
     * may be hostile. The exact limits are applied to the result, but the codec must stop before it builds a tree far
     * beyond {@link Dialect#maxDepth} or {@link Dialect#maxElements}.
     */
    @Nullable
    Object decode(ByteBuffer document, Dialect limits);
}
