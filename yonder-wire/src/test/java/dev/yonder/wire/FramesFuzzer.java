package dev.yonder.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Jazzer's target for frames, JSON and binary. Every way of reading must give the same value or refuse with a printable
 * {@link WireException}, and a value that was read must survive being written again.
 *
 * <p>An input is read twice: as a frame, and as a document and buffers between separators, which get a correct header.
 */
public final class FramesFuzzer {
    private static final String SEPARATOR = "|~|";
    private static final Pattern SEPARATORS = Pattern.compile(SEPARATOR, Pattern.LITERAL);
    private static final Dialect READING =
            Frames.BINARY.withMaxFrameSize(1 << 18).withMaxElements(1 << 18);

    private FramesFuzzer() {}

    /** Writes the seeds to the directory that is given. */
    public static void fuzzerInitialize(String[] corpus) throws IOException {
        List<byte[]> seeds = seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(corpus[0], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        check(input);
        List<byte[]> parts = Stream.of(SEPARATORS.split(new String(input, ISO_8859_1), -1))
                .map(part -> part.getBytes(ISO_8859_1))
                .toList();
        check(Frames.frame(parts.get(0), parts.stream().skip(1).toArray(byte[][]::new)));
    }

    static List<byte[]> seeds() throws IOException {
        List<Object> values = new ArrayList<>();
        for (var vector : VectorsTest.valid().toList()) {
            values.add(Wire.loads(VectorsTest.base64(vector.getPayload(), "frame")));
        }
        for (int seed = 0; seed < 50; seed++) {
            values.add(new RandomValues(seed).next(3));
        }
        values.add(CodecArray.lz4(NdArray.wrap(new int[99])));
        values.add(CodecArray.jpeg(NdArray.zeros(DType.UINT8, 9, 9, 3), 90, "HWC", "rgb"));

        List<byte[]> seeds = new ArrayList<>();
        for (Object value : values) {
            for (Dialect dialect : List.of(Frames.JSON, Frames.BINARY)) {
                Frame frame = Wire.encode(value, dialect);
                StringBuilder parts = new StringBuilder(ISO_8859_1.decode(frame.document()));
                frame.buffers().forEach(buffer -> parts.append(SEPARATOR).append(ISO_8859_1.decode(buffer)));
                seeds.add(parts.toString().getBytes(ISO_8859_1));
                seeds.add(frame.toByteArray());
            }
        }
        return seeds;
    }

    private static void check(byte[] frame) {
        Optional<ByteBuffer> expected = read(Way.LOADS, frame);
        for (Way way : List.of(Way.READER_WHOLE, Way.READER_RANDOM_PIECES, Way.SPLIT_PARSE_RESTORE)) {
            if (!read(way, frame).equals(expected)) {
                throw new AssertionError(way + " and LOADS disagree");
            }
        }
        if (expected.isPresent()) {
            Object value = Wire.loads(expected.get().array(), Frames.BINARY);
            Object throughJson = Wire.loads(Wire.dumps(value, Frames.JSON), Frames.JSON);
            assertThat(RandomValues.comparable(throughJson)).isEqualTo(RandomValues.comparable(value));
        }
    }

    /** The value as a binary frame, or nothing if it is refused. */
    private static Optional<ByteBuffer> read(Way way, byte[] frame) {
        Object value;
        try {
            value = way.read(frame, READING);
        } catch (WireException refusal) {
            String message = refusal.getMessage();
            if (message.length() > 600 || message.chars().anyMatch(unit -> unit < ' ' || unit > '~')) {
                throw new AssertionError("the message is not short and printable", refusal);
            }
            return Optional.empty();
        }
        return Optional.of(ByteBuffer.wrap(Wire.dumps(value, Frames.BINARY)));
    }
}
