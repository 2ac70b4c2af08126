package dev.yonder.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class PropertiesTest {
    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void valuesSurviveEveryWayOfReading(DocumentFormat format) {
        Dialect dialect = Frames.JSON.withDocuments(format);
        for (int seed = 0; seed < 600; seed++) {
            Object value = new RandomValues(seed).next(4);
            byte[] frame = Wire.dumps(value, dialect);
            for (Way way : Way.values()) {
                assertThat(RandomValues.comparable(
                                way.read(frame, format == DocumentFormat.JSON ? Frames.BINARY : dialect)))
                        .as("seed %d, %s", seed, way)
                        .isEqualTo(RandomValues.comparable(value));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void cursorsWriteTheSameBytesInAnyPieces(DocumentFormat format) {
        Random random = new Random(1);
        for (int seed = 0; seed < 300; seed++) {
            Frame frame = Wire.encode(new RandomValues(seed).next(3), Frames.JSON.withDocuments(format));
            ByteBuffer target = ByteBuffer.allocateDirect((int) frame.size()).limit(0);
            FrameCursor cursor = frame.cursor();
            do {
                assertThat(cursor.remaining()).isEqualTo(frame.size() - target.position());
                target.limit(Math.min(target.capacity(), target.limit() + random.nextInt(1 << random.nextInt(9))));
                target.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
                if (random.nextInt(50) == 0) {
                    cursor.detach();
                }
            } while (!cursor.writeTo(target));

            ByteBuffer parts =
                    ByteBuffer.allocate(target.capacity()).put(frame.header()).put(frame.document());
            frame.buffers().forEach(parts::put);
            assertThat(target.flip()).isEqualTo(parts.flip()).isEqualTo(ByteBuffer.wrap(frame.toByteArray()));
        }
    }

    /** A writer that let through what its reader refuses would cost a connection instead of one call. */
    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void writersAndReadersAgreeOnLimits(DocumentFormat format) {
        Dialect wide = Frames.JSON.withDocuments(format);
        for (int seed = 0; seed < 600; seed++) {
            Object value = new RandomValues(seed).next(4);
            byte[] frame = Wire.dumps(value, wide);
            for (Dialect tight : List.of(
                    wide.withMaxElements(1 + seed % 30),
                    wide.withMaxDepth(seed % 6),
                    wide.withMaxNumberLength(60),
                    wide.withMaxFrameSize(Math.max(9, frame.length - seed % 2)))) {
                assertThat(accepts(() -> Wire.loads(frame, tight)))
                        .as("seed %d", seed)
                        .isEqualTo(accepts(() -> Wire.dumps(value, tight)));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("dev.yonder.wire.Frames#FORMATS")
    void mutatedFramesGiveWireExceptionAndNothingElse(DocumentFormat format) throws IOException {
        Dialect dialect = Frames.JSON.withDocuments(format).withMaxFrameSize(1 << 20);
        List<byte[]> frames = new ArrayList<>();
        for (var vector : VectorsTest.valid().toList()) {
            byte[] frame = VectorsTest.base64(vector.getPayload(), "frame");
            frames.add(format == DocumentFormat.JSON ? frame : Wire.dumps(Wire.loads(frame), dialect));
        }
        for (int seed = 0; seed < 100; seed++) {
            frames.add(Wire.dumps(new RandomValues(seed).next(3), dialect));
        }
        frames.add(Wire.dumps(CodecArray.lz4(NdArray.wrap(new int[99])), dialect));
        frames.add(Wire.dumps(CodecArray.jpeg(NdArray.zeros(DType.UINT8, 9, 9, 3), 90, "HWC", "rgb"), dialect));

        Random random = new Random(2);
        int rounds = Integer.getInteger("mutations", 30_000);
        int accepted = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] mutant = mutate(frames.get(round % frames.size()), random);
            Way way = List.of(Way.LOADS, Way.SPLIT_PARSE_RESTORE, Way.READER_RANDOM_PIECES)
                    .get(random.nextInt(3));
            accepted += accepts(() -> way.read(mutant, dialect)) ? 1 : 0;
        }
        assertThat(accepted).isBetween(rounds / 50, rounds * 3 / 4);
    }

    /** Mostly changes the document and keeps the header right, so that a mutant gets past the first check. */
    private static byte[] mutate(byte[] frame, Random random) {
        if (random.nextInt(4) == 0) {
            byte[] mutant = frame.clone();
            mutant[random.nextInt(mutant.length)] = (byte) random.nextInt();
            return mutant;
        }
        Parts parts = Wire.split(frame);
        byte[] document = copy(parts.document());
        int at = random.nextInt(document.length);
        int from = random.nextInt(document.length);
        ByteArrayOutputStream mutant = new ByteArrayOutputStream();
        mutant.write(document, 0, at);
        switch (random.nextInt(4)) {
            case 0 -> mutant.write(random.nextInt());
            case 1 -> mutant.write(BinaryMarkers.NULL + random.nextInt(20));
            case 2 -> mutant.write("-0129.e[]{}".charAt(random.nextInt(11)));
            default -> mutant.write(document, from, Math.min(random.nextInt(24), document.length - from));
        }
        int resume = Math.min(document.length, at + random.nextInt(3));
        mutant.write(document, resume, document.length - resume);
        return Frames.frame(
                mutant.toByteArray(),
                parts.buffers().stream().map(PropertiesTest::copy).toArray(byte[][]::new));
    }

    private static byte[] copy(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    private static boolean accepts(Runnable action) {
        try {
            action.run();
            return true;
        } catch (WireException e) {
            assertThat(e.getMessage()).matches("[ -~]{10,600}");
            return false;
        }
    }
}
