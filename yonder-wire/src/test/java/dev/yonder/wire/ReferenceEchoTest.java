package dev.yonder.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random values cross to UniEnv's own {@code wire.py} and back. */
@Tag("python")
class ReferenceEchoTest {
    @Test
    void valuesComeBackUnchanged(@TempDir Path directory) throws Exception {
        List<Object> values = IntStream.range(0, 3000)
                .mapToObj(seed -> new RandomValues(seed).next(4))
                .filter(value -> !hasExtension(value))
                .toList();
        Path sent = directory.resolve("sent");
        Path echoed = directory.resolve("echoed");
        Files.write(
                sent,
                values.stream()
                        .map(value -> Base64.getEncoder().encodeToString(Wire.dumps(value)))
                        .toList());

        Process python = new ProcessBuilder(
                        System.getProperty("yonder.python"), "src/test/python/echo_frames.py", "" + sent, "" + echoed)
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();

        List<String> echoes = Files.readAllLines(echoed);
        assertThat(echoes).hasSameSizeAs(values).hasSizeGreaterThan(1500);
        for (int i = 0; i < echoes.size(); i++) {
            Object echo = Wire.loads(Base64.getDecoder().decode(echoes.get(i)));
            assertThat(RandomValues.comparable(echo))
                    .as("value %d", i)
                    .isEqualTo(RandomValues.comparable(values.get(i)));
        }
    }

    /** Extension tags are for Yonder's own peers. */
    private static boolean hasExtension(Object value) {
        Collection<?> parts = value instanceof Map<?, ?> map
                ? map.values()
                : value instanceof Tuple tuple ? tuple.toList() : value instanceof List<?> list ? list : List.of();
        return value instanceof Tagged || parts.stream().anyMatch(ReferenceEchoTest::hasExtension);
    }
}
