package dev.yonder.wire;

import dev.yonder.wire.dict.DictKey;
import dev.yonder.wire.dict.MixedKeyMap;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one document and its buffers into a value. A subclass reads one format; the checks that all formats share are here. */
abstract class Decoder extends Traversal {
    private static final NdArray[] NO_BUFFERS = {};
    private static final boolean[] NONE_USED = {};

    final int bufferCount;
    private final boolean[] used;
    private int usedCount;

    /** The buffers, or null if the reader skipped them for lack of memory. */
    private NdArray @Nullable [] buffers;

    /** The frame's size, plus what its compressed arrays have expanded to so far. */
    private long size;

    /** Above zero within a graph or a space, which hold NdArrays whatever the backend. */
    int builtInDepth;

    Decoder(int bufferCount, Dialect dialect) {
        super(dialect);
        this.bufferCount = bufferCount;
        this.used = bufferCount == 0 ? NONE_USED : new boolean[bufferCount];
    }

    /** The decoder for a document in any format. The bytes must not change until it has finished. */
    static Decoder of(byte[] bytes, int start, int end, int bufferCount, Dialect dialect) {
        if (!isBinary(bytes, start, end)) {
            return TreeDecoder.of(TreeDecoder.parse(bytes, start, end, bufferCount, dialect), bufferCount, dialect);
        }
        return BinaryDecoder.create(bytes, start, end, bufferCount, dialect);
    }

    static boolean isBinary(byte[] bytes, int start, int end) {
        return start < end && bytes[start] == (byte) BinaryMarkers.MAGIC;
    }

    static NdArray[] newBuffers(int count) {
        return count == 0 ? NO_BUFFERS : new NdArray[count];
    }

    /** For each buffer, the type of array that it seems to be, or null. Only {@link #decode} checks the claim. */
    abstract @Nullable ElementType[] bufferTypes();

    abstract @Nullable Object root();

    /**
     * Reuses this decoder, after a frame without buffers, for a new document at the same place in the same array.
     * Returns false if that document needs another decoder.
     */
    boolean restart(int end) {
        return false;
    }

    /** Restores the value. With no buffers, null stands in for whatever needs one. */
    final @Nullable Object decode(NdArray @Nullable [] buffers, long frameSize) {
        this.buffers = buffers;
        this.size = frameSize;
        Object value = root();
        if (usedCount < bufferCount) {
            throw WireErrors.malformed(
                    (bufferCount - usedCount) + " of its " + bufferCount + " buffers are never used");
        }
        return value;
    }

    final @Nullable NdArray takeBuffer(long index) {
        if (index < 0 || index >= bufferCount) {
            throw WireErrors.malformed("there is no buffer " + index + " among its " + bufferCount);
        }
        if (used[(int) index]) {
            throw WireErrors.malformed("buffer " + index + " is used twice");
        }
        used[(int) index] = true;
        usedCount++;
        return buffers == null ? null : buffers[(int) index];
    }

    final byte @Nullable [] bytes(long index, int depth) {
        enter(depth, 0);
        NdArray buffer = takeBuffer(index);
        return buffer == null ? null : toBytes(buffer);
    }

    static byte[] toBytes(NdArray buffer) {
        if (buffer.dtype().carrier() != byte.class) {
            throw WireErrors.malformed("a buffer announced as " + buffer.dtype().numpyName() + " is used as bytes");
        }
        return buffer.toByteArray();
    }

    /** Steps into an array, and returns its size in bytes. */
    final long arraySize(ElementType type, long[] shape, int depth) {
        try {
            return enterArray(depth, shape) * type.dtype().itemSize();
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
    }

    final @Nullable Object array(ElementType type, long[] shape, long index, int depth) {
        long expected = arraySize(type, shape, depth);
        NdArray buffer = takeBuffer(index);
        if (buffer == null) {
            return null;
        }
        if (buffer.byteSize() != expected) {
            throw WireErrors.malformed("buffer " + index + " has " + buffer.byteSize() + " bytes, but " + type.text()
                    + Arrays.toString(shape) + " needs " + expected);
        }
        try {
            boolean typed = buffer.dtype() == type.dtype() && buffer.order() == type.order();
            return deliver(
                    typed
                            ? buffer.reshape(shape)
                            : NdArray.wrap(type.dtype(), buffer.toByteBuffer().order(type.order()), shape));
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
    }

    final Object deliver(NdArray array) {
        try {
            return builtInDepth > 0 ? array : dialect.backend().fromNdArray(array, dialect.device());
        } catch (IllegalArgumentException e) {
            throw new WireException(
                    "the array backend refuses " + array.dtype().numpyName() + Arrays.toString(array.shape()) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    final @Nullable Object compressed(
            ElementType type, long[] shape, String codec, Map<?, ?> options, long[] indices, int depth) {
        if (!dialect.readsCompressedArrays()) {
            throw new WireException(
                    "an array is compressed with " + Descriptions.describe(codec)
                            + ", but this dialect refuses compressed arrays; send it raw, or set allowCompressedArrays on the server");
        }
        long expanded = arraySize(type, shape, depth);
        Header.checkExpandedSize(size, expanded, dialect);
        size += expanded;
        List<byte[]> blobs = new ArrayList<>();
        for (long index : indices) {
            NdArray blob = takeBuffer(index);
            if (blob != null) {
                blobs.add(toBytes(blob));
            }
        }
        if (buffers == null) {
            return null;
        }
        try {
            NdArray array =
                    ArrayCodecs.named(codec).decode(blobs, type.dtype(), type.order(), shape.clone(), named(options));
            if (array.dtype() != type.dtype() || !Arrays.equals(array.shape(), shape)) {
                throw WireErrors.malformed(
                        "codec " + codec + " gave " + array.dtype().numpyName() + Arrays.toString(array.shape())
                                + " for " + type.dtype().numpyName() + Arrays.toString(shape));
            }
            return deliver(array);
        } catch (WireException e) {
            throw e;
        } catch (RuntimeException e) {
            // The codec was given the peer's bytes, so any failure counts as a malformed frame.
            throw WireErrors.malformed(e);
        }
    }

    private static Map<String, ?> named(Map<?, ?> options) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (Map.Entry<?, ?> option : options.entrySet()) {
            if (!(option.getKey() instanceof String name)) {
                throw WireErrors.expected("the name of a codec's option", "a string", option.getKey());
            }
            named.put(name, option.getValue());
        }
        return named;
    }

    final @Nullable Object space(@Nullable Object document) {
        try {
            return Space.fromDocument(document);
        } catch (IllegalArgumentException e) {
            if (buffers == null) {
                return null;
            }
            throw WireErrors.malformed(e);
        }
    }

    final @Nullable Object graph(@Nullable Object[] fields) {
        return buffers == null ? null : newGraph(fields);
    }

    private static GraphInstance newGraph(@Nullable Object[] fields) {
        @Nullable NdArray[] arrays = new NdArray[fields.length];
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] instanceof NdArray array) {
                arrays[i] = array;
            } else if (fields[i] != null) {
                throw WireErrors.expected("a graph's " + GraphFields.NAMES.get(i), "an array", fields[i]);
            }
        }
        NdArray nodeCount = arrays[0];
        if (nodeCount == null) {
            throw WireErrors.expected("a graph's n_nodes", "an array", null);
        }
        try {
            return new GraphInstance(nodeCount, arrays[1], arrays[2], arrays[3], arrays[4]);
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
    }

    static Map<@Nullable Object, @Nullable Object> newDict(int size) {
        return size == 0 ? new LinkedHashMap<>() : new LinkedHashMap<>(size + size / 3 + 1);
    }

    /** Adds an entry, and returns the dict to go on with: a plain map serves only while the keys are strings. */
    final Map<@Nullable Object, @Nullable Object> put(
            Map<@Nullable Object, @Nullable Object> dict, @Nullable Object key, @Nullable Object value) {
        Map<@Nullable Object, @Nullable Object> target = dict;
        if (!(key instanceof String) && dict instanceof LinkedHashMap) {
            target = new MixedKeyMap();
            target.putAll(dict);
        }
        int before = target.size();
        try {
            target.put(key, value);
        } catch (IllegalArgumentException e) {
            throw WireErrors.malformed(e);
        }
        // When buffers were skipped, every key of bytes reads as null, so a repeated key is no error then.
        if (target.size() == before && buffers != null) {
            throw WireErrors.malformed(DictKey.repeated(key));
        }
        return target;
    }
}
