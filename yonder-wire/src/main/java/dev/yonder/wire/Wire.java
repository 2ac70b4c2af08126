package dev.yonder.wire;

import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into frames and back.
 *
 * <p>Values are read as null, Boolean, Long (BigInteger beyond 64 bits), Double, String, {@code byte[]}, a mutable
 * List, an insertion-ordered Map, Tuple, NdArray, GraphInstance and Space. Smaller numbers, any List or Map, and
 * primitive arrays can also be written. Methods without a dialect use {@link Dialect#UNIENV}. Each throws {@link
 * WireException} for a malformed frame, an unsupported value or a passed limit.
 */
public final class Wire {
    private Wire() {}

    /** Returns the value's frame in a new array. */
    public static byte[] dumps(@Nullable Object value) {
        return dumps(value, Dialect.UNIENV);
    }

    /** Returns the value's frame in a new array. */
    public static byte[] dumps(@Nullable Object value, Dialect dialect) {
        return encode(value, dialect).toByteArray();
    }

    /** Returns the value of exactly one frame. Its arrays are copied out of the frame, once. */
    public static @Nullable Object loads(byte[] frame) {
        return loads(frame, Dialect.UNIENV);
    }

    /** Returns the value of exactly one frame. Its arrays are copied out of the frame, once. */
    public static @Nullable Object loads(byte[] frame, Dialect dialect) {
        Header header = headerOfWhole(frame, dialect);
        int documentEnd = header.size() + header.documentLength();
        Decoder decoder = Decoder.of(frame, header.size(), documentEnd, header.bufferCount(), dialect);
        NdArray[] buffers = Decoder.newBuffers(header.bufferCount());
        if (buffers.length > 0) {
            @Nullable ElementType[] types = decoder.bufferTypes();
            ByteBuffer source = ByteBuffer.wrap(frame).position(documentEnd);
            for (int i = 0; i < buffers.length; i++) {
                buffers[i] = PartReceiver.copyOf(source, (int) header.bufferLength(i), types[i], dialect);
            }
        }
        return decoder.decode(buffers, frame.length);
    }

    /** Encodes a value, borrowing its large arrays; {@link Frame#detached} copies them. */
    public static Frame encode(@Nullable Object value) {
        return encode(value, Dialect.UNIENV);
    }

    /** Encodes a value, borrowing its large arrays; {@link Frame#detached} copies them. */
    public static Frame encode(@Nullable Object value, Dialect dialect) {
        return Encoder.encode(value, dialect);
    }

    /** Reads the header at the start of the bytes. The rest of the frame need not be there. */
    public static Header readHeader(byte[] bytes) {
        return readHeader(bytes, Dialect.UNIENV);
    }

    /** Reads the header at the start of the bytes. The rest of the frame need not be there. */
    public static Header readHeader(byte[] bytes, Dialect dialect) {
        int size = Header.PREFIX_SIZE + (bytes.length < Header.PREFIX_SIZE ? 0 : Header.tableSize(bytes, dialect));
        if (bytes.length < size) {
            throw WireErrors.malformed("its header needs " + size + " bytes, but there are " + bytes.length);
        }
        return Header.read(bytes, bytes, Header.PREFIX_SIZE, dialect);
    }

    /** Cuts exactly one frame into its parts, without copying. */
    public static Parts split(byte[] frame) {
        return split(frame, Dialect.UNIENV);
    }

    /** Cuts exactly one frame into its parts, without copying. */
    public static Parts split(byte[] frame, Dialect dialect) {
        Header header = headerOfWhole(frame, dialect);
        ByteBuffer whole = ByteBuffer.wrap(frame);
        List<ByteBuffer> buffers = new ArrayList<>(header.bufferCount());
        int offset = header.size() + header.documentLength();
        for (int i = 0; i < header.bufferCount(); i++) {
            buffers.add(whole.slice(offset, (int) header.bufferLength(i)));
            offset += (int) header.bufferLength(i);
        }
        return new Parts(header, whole.slice(header.size(), header.documentLength()), List.copyOf(buffers));
    }

    /** Parses the remaining bytes as strict JSON into lists, maps and scalars, leaving tags unresolved. */
    public static @Nullable Object parse(ByteBuffer document) {
        return parse(document, Dialect.UNIENV);
    }

    /**
     * Parses strict JSON, or what the dialect's codec wrote, into lists, maps and scalars with tags unresolved. A binary
     * document has no such form: where the dialect reads them, the result is an opaque object for {@link #restore}.
     */
    public static @Nullable Object parse(ByteBuffer document, Dialect dialect) {
        Header.checkSize(document.remaining(), false, dialect);
        byte[] bytes = new byte[document.remaining()];
        document.get(document.position(), bytes);
        if (dialect.documents() != DocumentFormat.JSON && Decoder.isBinary(bytes, 0, bytes.length)) {
            return new BinaryDocument(bytes);
        }
        return TreeDecoder.parse(bytes, 0, bytes.length, dialect.maxBuffers(), dialect);
    }

    /** Resolves a parsed document's tags, using each buffer exactly once. Arrays share the buffers' memory. */
    public static @Nullable Object restore(@Nullable Object document, List<ByteBuffer> buffers) {
        return restore(document, buffers, Dialect.UNIENV);
    }

    /** Resolves a parsed document's tags, using each buffer exactly once. Arrays share the buffers' memory. */
    public static @Nullable Object restore(@Nullable Object document, List<ByteBuffer> buffers, Dialect dialect) {
        Header.checkBufferCount(buffers.size(), dialect);
        NdArray[] views = Decoder.newBuffers(buffers.size());
        long size = 0;
        int index = 0;
        for (ByteBuffer buffer : buffers) {
            views[index++] = NdArray.wrap(DType.UINT8, buffer, buffer.remaining());
            size += buffer.remaining();
        }
        Header.checkSize(size, false, dialect);
        Decoder decoder = document instanceof BinaryDocument binary
                ? Decoder.of(binary.bytes, 0, binary.bytes.length, views.length, dialect)
                : TreeDecoder.of(document, views.length, dialect);
        return decoder.decode(views, size);
    }

    private static Header headerOfWhole(byte[] frame, Dialect dialect) {
        Header header = readHeader(frame, dialect);
        if (header.frameSize() != frame.length) {
            throw WireErrors.malformed("its header announces " + header.frameSize() + " bytes, not " + frame.length);
        }
        return header;
    }

    private static final class BinaryDocument {
        final byte[] bytes;

        BinaryDocument(byte[] bytes) {
            this.bytes = bytes;
        }
    }
}
