package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.value.Tagged;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

/** Builds frames by hand, and reads them in each of the ways that the module offers. */
final class Frames {
    static final Dialect JSON = Dialect.UNIENV.withTags(List.of("ref", "rec"), Tagged::new);
    static final Dialect BINARY = JSON.withDocuments(DocumentFormat.BINARY);

    static final List<DocumentFormat> FORMATS =
            List.of(DocumentFormat.JSON, DocumentFormat.BINARY, DocumentFormat.of("jackson", new JacksonJsonCodec()));

    enum Way {
        LOADS,
        SPLIT_PARSE_RESTORE,
        READER_WHOLE,
        READER_BYTE_BY_BYTE,
        READER_RANDOM_PIECES;

        Object read(byte[] frame, Dialect dialect) {
            Random random = new Random(frame.length);
            return switch (this) {
                case LOADS -> Wire.loads(frame, dialect);
                case SPLIT_PARSE_RESTORE -> {
                    Parts parts = Wire.split(frame, dialect);
                    yield Wire.restore(Wire.parse(parts.document(), dialect), parts.buffers(), dialect);
                }
                case READER_WHOLE -> inPieces(frame, dialect, () -> frame.length);
                case READER_BYTE_BY_BYTE -> inPieces(frame, dialect, () -> 1);
                case READER_RANDOM_PIECES -> inPieces(frame, dialect, () -> random.nextInt(1 << random.nextInt(12)));
            };
        }
    }

    private Frames() {}

    /** Treats the bytes as a whole stream that must hold exactly one frame, and checks that no budget is left. */
    static Object inPieces(byte[] frame, Dialect dialect, IntSupplier sizes) {
        MemoryBudget budget = MemoryBudget.unlimited();
        try (FrameReader reader = new FrameReader(dialect, budget)) {
            ByteBuffer source = ByteBuffer.wrap(frame).limit(0);
            while (source.limit() < frame.length) {
                source.limit(Math.min(frame.length, source.limit() + sizes.getAsInt()));
                ByteBuffer piece = source.slice();
                boolean complete = reader.read(piece);
                source.position(source.position() + piece.position());
                if (complete && source.position() < frame.length) {
                    throw new WireException("bytes follow the frame");
                } else if (complete) {
                    assertThat(budget.used()).isZero();
                    return reader.take();
                }
                assertThat(piece.remaining()).isZero();
            }
            throw new WireException("the stream ends inside the frame");
        } finally {
            assertThat(budget.used()).isZero();
        }
    }

    /** A frame of JSON in which ' stands for ". */
    static byte[] json(String text, byte[]... buffers) {
        return frame(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8), buffers);
    }

    static byte[] frame(byte[] document, byte[]... buffers) {
        int size = 8 + document.length;
        for (byte[] buffer : buffers) {
            size += 8 + buffer.length;
        }
        ByteBuffer frame = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        frame.putInt(buffers.length).putInt(document.length);
        for (byte[] buffer : buffers) {
            frame.putLong(buffer.length);
        }
        frame.put(document);
        for (byte[] buffer : buffers) {
            frame.put(buffer);
        }
        return frame.array();
    }

    static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }

    /** The JSON that a value is written as, with ' for ". */
    static String textOf(Object value) {
        return StandardCharsets.UTF_8
                .decode(Wire.encode(value, JSON).document())
                .toString()
                .replace('"', '\'');
    }
}
