package dev.yonder.wire;

import static dev.yonder.wire.MalformedFramesTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.Frames.Way;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecsTest {
    private static final String JPEG =
            "{'__t':'nd','d':'|u1','s':%s,'c':'jpeg','o':{'layout':'HWC','format':'%s'},'b':[0]}";

    /** Smooth images that differ in every channel and from each other. */
    private static NdArray gradient(long... shape) {
        NdArray array = NdArray.zeros(DType.UINT8, shape);
        byte[] elements = array.toByteArray();
        for (int i = 0; i < elements.length; i++) {
            long rest = i;
            for (int axis = shape.length - 1; axis >= 0; rest /= shape[axis--]) {
                elements[i] += (byte) (rest % shape[axis] * (shape[axis] <= 3 ? 50 : 1));
            }
        }
        return array;
    }

    private static byte[] file(CodecArray marked) {
        ByteBuffer blob = Wire.encode(marked).buffers().get(0);
        byte[] file = new byte[blob.remaining()];
        blob.get(file);
        return file;
    }

    @ParameterizedTest
    @CsvSource({
        "HWC,rgb,2 17 30 3",
        "HWC,bgr,17 30 3",
        "CHW,rgb,3 17 30",
        "CHW,bgr,2 2 3 17 30",
        "HWC,gray,17 30 1",
        "CHW,gray,2 1 17 30",
        "HWC,rgb,0 8 8 3"
    })
    void jpegKeepsImagesClose(String layout, String format, String axes) {
        NdArray images = gradient(
                Arrays.stream(axes.split(" ")).mapToLong(Long::parseLong).toArray());
        for (Dialect dialect : List.of(Frames.JSON, Frames.BINARY)) {
            NdArray read =
                    (NdArray) Wire.loads(Wire.dumps(CodecArray.jpeg(images, 95, layout, format), dialect), dialect);
            int[] before = images.toIntArray();
            int[] after = read.toIntArray();
            assertThat(read.shape()).isEqualTo(images.shape());
            assertThat(IntStream.range(0, before.length).filter(i -> Math.abs(before[i] - after[i]) > 4))
                    .isEmpty();
        }
    }

    @Test
    void jpegFilesHoldTrueColours() {
        byte[] file =
                file(CodecArray.jpeg(NdArray.wrap(DType.UINT8, Frames.bytes(255, 0, 0), 1, 1, 3), 100, "HWC", "bgr"));
        NdArray rgb = (NdArray) Wire.loads(Frames.json(JPEG.formatted("[1,1,3]", "rgb"), file));
        assertThat(rgb.getLong(0, 0, 0)).isLessThan(5);
        assertThat(rgb.getLong(0, 0, 2)).isGreaterThan(250);
    }

    @Test
    void refusesDamagedJpegFiles() {
        byte[] file = file(CodecArray.jpeg(gradient(64, 64, 3), 90, "HWC", "rgb"));
        byte[] cut = Arrays.copyOf(file, file.length - 40);
        String document = JPEG.formatted("[64,64,3]", "rgb");
        assertRefused(Frames.json(document, cut), Dialect.UNIENV, "cut short");
        System.arraycopy(file, file.length - 2, cut, cut.length - 2, 2);
        assertRefused(Frames.json(document, cut), Dialect.UNIENV, "corrupt");
        assertRefused(Frames.json(JPEG.formatted("[64,64,3]", "yuv"), file), Dialect.UNIENV, "format must be");
        assertRefused(Frames.json(JPEG.formatted("[8,8,3]", "rgb"), file), Dialect.UNIENV, "are [64, 64, 3], but");
    }

    @Test
    void declaredOutputCountsAgainstTheSizeLimit() {
        assertRefused(
                Frames.json(JPEG.formatted("[60000,60000,3]", "rgb"), new byte[9]),
                Dialect.UNIENV,
                "above maxFrameSize");
        Object twice = Collections.nCopies(2, CodecArray.lz4(NdArray.wrap(new byte[6000])));
        Dialect small = Dialect.UNIENV.withMaxFrameSize(10_000);
        assertRefused(Wire.dumps(twice), small, "expands to at least 12");
        assertThatThrownBy(() -> Wire.dumps(twice, small)).hasMessageContaining("expands to at least 12");
    }

    @Test
    void refusesWhatJpegCannotHold() {
        for (CodecArray marked : List.of(
                CodecArray.jpeg(gradient(8, 8, 4), 90, "HWC", "rgb"),
                CodecArray.jpeg(gradient(8, 8, 3), 0, "HWC", "rgb"),
                CodecArray.jpeg(gradient(8, 8), 90, "HWC", "gray"),
                CodecArray.jpeg(NdArray.zeros(DType.INT8, 8, 8, 3), 90, "HWC", "rgb"))) {
            assertThatThrownBy(() -> Wire.dumps(marked))
                    .isExactlyInstanceOf(WireException.class)
                    .hasMessageContaining("jpeg");
        }
    }

    @Test
    void lz4IsLossless() {
        for (int seed = 0; seed < 100; seed++) {
            NdArray array = new RandomValues(seed).array();
            Dialect dialect = seed % 2 == 0 ? Frames.JSON : Frames.BINARY;
            Object read = Way.READER_RANDOM_PIECES.read(Wire.dumps(CodecArray.lz4(array), dialect), dialect);
            assertThat(RandomValues.comparable(read)).isEqualTo(RandomValues.comparable(array));
        }
        NdArray large =
                NdArray.wrap(IntStream.range(0, 700_000).map(i -> i / 1000).toArray());
        Frame frame = Wire.encode(CodecArray.lz4(large));
        assertThat(frame.size()).isLessThan(large.byteSize() / 20);
        assertThat(frame.borrows()).isFalse();
        assertThat(Wire.loads(frame.toByteArray())).isEqualTo(large);
    }

    @Test
    void aDialectCanRefuseCompressedArrays() {
        assertRefused(
                Wire.dumps(CodecArray.lz4(gradient(9))),
                Dialect.UNIENV.withCompressedArrays(false),
                "refuses compressed arrays");
    }

    @Test
    void codecsAreRegisteredByNameAndTheirOutputIsChecked() {
        ArrayCodec zeros = new ArrayCodec() {
            @Override
            public List<byte[]> encode(NdArray array, Map<String, ?> options) {
                return List.of();
            }

            @Override
            public NdArray decode(
                    List<byte[]> blobs, DType dtype, ByteOrder order, long[] shape, Map<String, ?> options) {
                return NdArray.zeros(dtype, (Long) options.get("length"));
            }
        };
        NdArray array = NdArray.wrap(new int[3]);
        CodecArray marked = new CodecArray(array, "zeros", Map.of("length", 3));
        assertThatThrownBy(() -> Wire.dumps(marked)).hasMessageContaining("unknown codec \"zeros\"");
        ArrayCodec.register("zeros", zeros);

        assertThat(Wire.loads(Wire.dumps(marked))).isEqualTo(array);
        assertRefused(
                Wire.dumps(new CodecArray(array, "zeros", Map.of("length", 4))),
                Dialect.UNIENV,
                "gave int32[4] for int32[3]");
        assertRefused(Wire.dumps(new CodecArray(array, "zeros", Map.of())), Dialect.UNIENV, "malformed");
        assertThatThrownBy(() -> ArrayCodec.register("jpeg", zeros)).hasMessageContaining("already named");
    }

    @Test
    void librariesLoadOnlyWhenUsedAndAMissingOneIsNamed() throws Exception {
        List<String> loaded = new ArrayList<>();
        URL[] wireAlone = {Wire.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(wireAlone, ClassLoader.getPlatformClassLoader()) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.loadClass(name);
            }
        }) {
            var loads = loader.loadClass(Wire.class.getName()).getMethod("loads", byte[].class);
            loads.invoke(null, (Object) Wire.dumps(List.of(1, "a", new float[9])));
            assertThat(loaded).noneMatch(name -> name.matches(".*(imageio|awt|jpountz|jackson|Codec|Space).*"));

            assertThatThrownBy(() -> loads.invoke(null, (Object) Wire.dumps(CodecArray.lz4(gradient(9)))))
                    .cause()
                    .hasMessageContaining("at.yawk.lz4:lz4-java");
        }
    }
}
