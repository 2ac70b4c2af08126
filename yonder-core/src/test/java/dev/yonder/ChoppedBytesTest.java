package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Server;
import dev.yonder.wire.DocumentFormat;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random values come back equal, however the bytes that carry them are cut. */
class ChoppedBytesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    enum Colour {
        RED,
        GREEN
    }

    record Pair(String name, Object value) {}

    interface Echo {
        Object echo(Object value);

        default Colour known(Pair pair) {
            return Colour.RED;
        }
    }

    @ParameterizedTest(name = "{0} in pieces of up to {1} bytes")
    @CsvSource({"JSON, 1, 30, 8, 1", "BINARY, 1, 30, 8, 2", "JSON, 4096, 150, 3000, 3", "BINARY, 4096, 150, 3000, 4"})
    void valuesMakeTheRoundTrip(String format, int largestPiece, int count, int longestArray, long seed)
            throws IOException {
        YonderBuilder options =
                Yonder.builder().documents(format.equals("JSON") ? DocumentFormat.JSON : DocumentFormat.BINARY);
        Server server = peers.add(options.serve(Peers.ANY_PORT, Echo.class, value -> value));
        try (ChoppingRelay relay = new ChoppingRelay(server, largestPiece, seed)) {
            Echo echo = peers.add(options.connect(relay.address())).root(Echo.class);
            Values values = new Values(new Random(seed), longestArray);
            for (int i = 0; i < count; i++) {
                Object sent = values.next(3);
                assertThat(describe(echo.echo(sent)))
                        .as("value %d of seed %d", i, seed)
                        .isEqualTo(describe(sent));
            }
        }
    }

    /** A form whose equality looks into arrays, and tells the types of numbers apart. */
    private static Object describe(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(ChoppedBytesTest::describe).toList();
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> describe(entry.getValue())));
        } else if (value instanceof Pair pair) {
            return new Pair(pair.name(), describe(pair.value()));
        } else if (value instanceof Optional<?> optional) {
            return optional.map(ChoppedBytesTest::describe);
        }
        return value == null ? "null" : value.getClass().getName() + Arrays.deepToString(new Object[] {value});
    }

    private record Values(Random random, int longestArray) {
        Object next(int depth) {
            return switch (depth == 0 ? 0 : random.nextInt(7)) {
                case 0, 1 -> scalar();
                case 2 -> array(random.nextInt(longestArray));
                case 3 ->
                    Stream.generate(() -> next(depth - 1))
                            .limit(random.nextInt(5))
                            .toList();
                case 4 -> Map.of(text(), new Pair(text(), next(depth - 1)), random.nextInt(), array(random.nextInt(4)));
                case 5 -> Optional.ofNullable(next(depth - 1));
                default -> new Pair(text(), next(depth - 1));
            };
        }

        private Object scalar() {
            return switch (random.nextInt(12)) {
                case 0 -> null;
                case 1 -> random.nextBoolean();
                case 2 -> random.nextInt() >> random.nextInt(32);
                case 3 -> random.nextLong() >> random.nextInt(64);
                case 4 -> Double.longBitsToDouble(random.nextLong());
                case 5 -> Float.intBitsToFloat(random.nextInt());
                case 6 -> (char) random.nextInt();
                case 7 -> new BigInteger(random.nextInt(200), random).negate();
                case 8 -> random.nextBoolean() ? Colour.RED : Colour.GREEN;
                case 9 -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
                default -> text();
            };
        }

        private Object array(int length) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            return switch (random.nextInt(5)) {
                case 0 -> bytes;
                case 1 -> random.ints(length).toArray();
                case 2 -> random.longs(length).toArray();
                case 3 -> random.doubles(length).toArray();
                default -> Stream.generate(this::text).limit(length % 5).toArray(String[]::new);
            };
        }

        /** Code points of every length in UTF-8, lone surrogates among them. */
        private String text() {
            int[] points = IntStream.generate(() -> random.nextInt(Character.MAX_CODE_POINT >> random.nextInt(16)))
                    .limit(random.nextInt(8))
                    .toArray();
            return new String(points, 0, points.length);
        }
    }
}
