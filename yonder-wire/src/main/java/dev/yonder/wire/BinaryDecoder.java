package dev.yonder.wire;

import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.syntax.LittleEndian;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a binary document straight into values, in one pass. */
final class BinaryDecoder extends Decoder {
    private final byte[] bytes;
    private final int start;

    /** Where the value ends and the table of buffer types begins. */
    private int end;

    private int position;
    private int nextBuffer;

    /** Each value takes a byte, so containers cannot together announce more values than the document has bytes. */
    private long unannounced;

    private BinaryDecoder(byte[] bytes, int start, int end, int bufferCount, Dialect dialect) {
        super(bufferCount, dialect);
        this.bytes = bytes;
        this.start = start;
        this.end = end - bufferCount;
        this.position = start + 1;
        this.unannounced = (long) end - start;
    }

    static Decoder create(byte[] bytes, int start, int end, int bufferCount, Dialect dialect) {
        if (dialect.documents() == DocumentFormat.JSON) {
            throw WireErrors.malformed("its document is binary, but this dialect reads only JSON");
        }
        if (end - start <= bufferCount) {
            throw WireErrors.malformed("its binary document is too short for " + bufferCount + " buffers");
        }
        return new BinaryDecoder(bytes, start, end, bufferCount, dialect);
    }

    @Override
    @Nullable
    ElementType[] bufferTypes() {
        @Nullable ElementType[] types = new ElementType[bufferCount];
        for (int i = 0; i < bufferCount; i++) {
            types[i] = ElementType.byId(bytes[end + i] & 0xFF);
        }
        return types;
    }

    @Override
    @Nullable
    Object root() {
        Object value = value(0);
        if (position != end) {
            throw error((end - position) + " bytes follow the value");
        }
        return value;
    }

    @Override
    boolean restart(int documentEnd) {
        countAnew();
        end = documentEnd;
        position = start + 1;
        unannounced = (long) end - start;
        return isBinary(bytes, start, end);
    }

    /** This method is kept small so that the JIT compiler inlines it into the loops over lists and dicts. */
    private @Nullable Object value(int depth) {
        int marker = bytes[skip(1)];
        return marker >= 0 ? Long.valueOf(marker) : marked(marker & 0xFF, depth);
    }

    private @Nullable Object marked(int marker, int depth) {
        return switch (marker) {
            case BinaryMarkers.NULL -> null;
            case BinaryMarkers.FALSE -> false;
            case BinaryMarkers.TRUE -> true;
            case BinaryMarkers.INT32 -> Long.valueOf(LittleEndian.getInt(bytes, skip(Integer.BYTES)));
            case BinaryMarkers.INT64 -> Long.valueOf(LittleEndian.getLong(bytes, skip(Long.BYTES)));
            case BinaryMarkers.BIG_INTEGER -> bigInteger();
            case BinaryMarkers.DOUBLE ->
                Double.valueOf(Double.longBitsToDouble(LittleEndian.getLong(bytes, skip(Long.BYTES))));
            case BinaryMarkers.LATIN1 -> latin1();
            case BinaryMarkers.UTF16 -> utf16();
            case BinaryMarkers.LIST -> list(depth);
            case BinaryMarkers.TUPLE -> Tuple.copyOf(list(depth));
            case BinaryMarkers.DICT -> dict(depth);
            case BinaryMarkers.INLINE_BYTES -> inlineBytes(depth);
            case BinaryMarkers.BYTES -> bytes(nextBuffer(BinaryMarkers.UNTYPED), depth);
            case BinaryMarkers.INLINE_ARRAY -> inlineArray(elementType(), shape(), depth);
            case BinaryMarkers.ARRAY -> attachedArray(elementType(), shape(), depth);
            case BinaryMarkers.COMPRESSED -> compressed(elementType(), shape(), depth);
            case BinaryMarkers.SPACE -> spaceAt(depth);
            case BinaryMarkers.GRAPH -> graph(depth);
            case BinaryMarkers.EXTENSION -> extension(depth);
            default -> throw error("unknown marker 0x" + Integer.toHexString(marker));
        };
    }

    private Number bigInteger() {
        int length = count(1);
        if (length <= Long.BYTES) {
            throw error("a big integer has only " + length + " bytes");
        }
        // Each byte adds more than two digits, so a huge number can be refused before it is built.
        checkNumberLength(2L * (length - 1), dialect);
        BigInteger number = new BigInteger(bytes, skip(length), length);
        checkLength(number);
        return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
    }

    private String latin1() {
        int length = count(1);
        return new String(bytes, skip(length), length, StandardCharsets.ISO_8859_1);
    }

    private String utf16() {
        char[] units = new char[count(2)];
        view(2L * units.length).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().get(units);
        return new String(units);
    }

    private List<@Nullable Object> list(int depth) {
        int size = count(1);
        int inner = announce(depth, size);
        ArrayList<@Nullable Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(value(inner));
        }
        return list;
    }

    private Map<?, ?> dict(int depth) {
        int size = count(2);
        int inner = announce(depth, 2L * size);
        var dict = newDict(size);
        for (int i = 0; i < size; i++) {
            dict = put(dict, value(inner), value(inner));
        }
        return dict;
    }

    private int announce(int depth, long children) {
        unannounced -= children;
        if (unannounced < 0) {
            throw error("containers announce more values than there are bytes");
        }
        return enter(depth, children);
    }

    private byte[] inlineBytes(int depth) {
        enter(depth, 0);
        int first = skip(count(1));
        return Arrays.copyOfRange(bytes, first, position);
    }

    private @Nullable Object attachedArray(ElementType type, long[] shape, int depth) {
        return array(type, shape, nextBuffer(type.id()), depth);
    }

    /** Checks the table of buffer types against the value, since {@link Wire#restore} ignores the table and must agree with the other readers. */
    private int nextBuffer(int type) {
        if (nextBuffer < bufferCount && bytes[end + nextBuffer] != (byte) type) {
            throw error("buffer " + nextBuffer + " is used as another type than the table gives it");
        }
        return nextBuffer++;
    }

    private Object inlineArray(ElementType type, long[] shape, int depth) {
        ByteBuffer source = view(arraySize(type, shape, depth));
        return deliver(
                PartReceiver.copyOf(source, source.remaining(), type, dialect).reshape(shape));
    }

    private @Nullable Object compressed(ElementType type, long[] shape, int depth) {
        int marker = bytes[skip(1)] & 0xFF;
        if (marker != BinaryMarkers.LATIN1 && marker != BinaryMarkers.UTF16) {
            throw error("a codec's name must be a string");
        }
        String codec = marker == BinaryMarkers.LATIN1 ? latin1() : utf16();
        if (bytes[skip(1)] != (byte) BinaryMarkers.DICT) {
            throw error("a codec's options must be a dict");
        }
        Map<?, ?> options = dict(depth);
        long count = varint();
        if (count > bufferCount - nextBuffer) {
            throw error("a compressed array needs " + count + " buffers, more than are left");
        }
        long[] blobs = new long[(int) count];
        for (int i = 0; i < blobs.length; i++) {
            blobs[i] = nextBuffer(BinaryMarkers.UNTYPED);
        }
        return compressed(type, shape, codec, options, blobs, depth);
    }

    private @Nullable Object spaceAt(int depth) {
        builtInDepth++;
        Object document = value(enter(depth, 1));
        builtInDepth--;
        return space(document);
    }

    private @Nullable Object graph(int depth) {
        @Nullable Object[] fields = new Object[GraphFields.NAMES.size()];
        int inner = enter(depth, fields.length);
        builtInDepth++;
        for (int i = 0; i < fields.length; i++) {
            fields[i] = value(inner);
        }
        builtInDepth--;
        return graph(fields);
    }

    private @Nullable Object extension(int depth) {
        long index = varint();
        if (index >= dialect.tags().size()) {
            throw error("unknown tag " + index + "; the dialect lists "
                    + dialect.tags().size());
        }
        return dialect.resolve((int) index, value(enter(depth, 1)));
    }

    private ElementType elementType() {
        int id = bytes[skip(1)] & 0xFF;
        ElementType type = ElementType.byId(id);
        if (type == null) {
            throw error("unknown element type " + id);
        }
        return type;
    }

    private long[] shape() {
        long[] shape = new long[count(1)];
        for (int i = 0; i < shape.length; i++) {
            shape[i] = varint();
        }
        return shape;
    }

    /** Reads how many items follow, each of which takes at least this many bytes. */
    private int count(int itemSize) {
        long count = varint();
        if (count > Integer.MAX_VALUE || count * itemSize > end - position) {
            throw error(count + " items are announced, but only " + (end - position) + " bytes are left");
        }
        return (int) count;
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            byte next = bytes[skip(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw error("a count is longer than 63 bits");
    }

    private ByteBuffer view(long length) {
        return ByteBuffer.wrap(bytes, skip(length), (int) length);
    }

    /** Steps over some bytes, and returns where they begin. */
    private int skip(long length) {
        int first = position;
        if (length > end - first) {
            throw error("the value is cut short");
        }
        position = first + (int) length;
        return first;
    }

    private WireException error(String reason) {
        return WireErrors.malformed(reason + ", at byte " + (position - start) + " of the binary document");
    }
}
