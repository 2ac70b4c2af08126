package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a callee changes in an array comes back, and nothing else does, at a cost that the array's size bounds. */
class CopyBackTest {
    private static final int MIB = 1 << 20;

    @RegisterExtension
    final Peers peers = new Peers();

    interface Painter {
        /** Sets the elements at {@code places}, and then lets the caller work on its own array. */
        void paint(Object array, int[] places, Object value, Runnable meanwhile);

        void paintEvery(byte[] bytes, int step);

        void fill(byte[] bytes, int end, byte value);

        void negateAndThrow(float[] values, int... places);
    }

    static final class PlainPainter implements Painter {
        @Override
        public void paint(Object array, int[] places, Object value, Runnable meanwhile) {
            IntStream.of(places).forEach(place -> Array.set(array, place, value));
            meanwhile.run();
        }

        @Override
        public void paintEvery(byte[] bytes, int step) {
            for (int i = 0; i < bytes.length; i += step) {
                bytes[i] = 1;
            }
        }

        @Override
        public void fill(byte[] bytes, int end, byte value) {
            Arrays.fill(bytes, 0, end, value);
        }

        @Override
        public void negateAndThrow(float[] values, int... places) {
            IntStream.of(places).forEach(place -> values[place] *= -1);
            Thread.currentThread().interrupt();
            throw new ArithmeticException("negated");
        }
    }

    /** The callee's value and the caller's, in arrays of each type. */
    static Stream<Object> colours() {
        return Stream.of(
                new byte[] {-128, 1},
                new short[] {256, 1},
                new char[] {'a', 'b'},
                new int[] {1, 2},
                new long[] {1L << 40, 2},
                new float[] {-0f, 2},
                new double[] {Double.NaN, 2},
                new boolean[] {true, true},
                new Object[] {new String[] {"a", "b"}});
    }

    @ParameterizedTest
    @MethodSource("colours")
    void callerAndCalleeMayWorkOnInterleavedElements(Object colours) {
        Painter painter = peers.proxy(Painter.class, new PlainPainter());
        Class<?> type = colours.getClass().getComponentType();
        Random random = new Random(1);
        double[] shares = {0, 0.002, 0.02, 0.5, 0.98, 1};
        int[] stretches = {300, 900, 1000};
        for (int round = 0; round < shares.length * stretches.length; round++) {
            double share = shares[round % shares.length];
            int stretch = stretches[round / shares.length];
            int length = random.nextInt(3000);
            int[] theirs = IntStream.range(0, length)
                    .filter(i -> random.nextDouble() < share && i % 1000 < stretch)
                    .toArray();
            IntPredicate isTheirs = i -> Arrays.binarySearch(theirs, i) >= 0;
            Object array = Array.newInstance(type, length);
            Object expected = Array.newInstance(type, length);
            for (int i = 0; i < length; i++) {
                Array.set(expected, i, Array.get(colours, isTheirs.test(i) ? 0 : 1));
            }

            // The callback stands for another thread of the caller, which reaches the array by a way of its own.
            List<Object> shared = List.of(array);
            painter.paint(
                    array,
                    theirs,
                    Array.get(colours, 0),
                    () -> IntStream.range(0, length)
                            .filter(isTheirs.negate())
                            .forEach(i -> Array.set(shared.get(0), i, Array.get(colours, 1))));

            assertThat(array).isEqualTo(expected);
        }
    }

    @Test
    void anArrayThatACallbackHasCapturedTooMustNotChange() {
        Painter painter = peers.proxy(Painter.class, new PlainPainter());
        int[] numbers = {1, 2};
        int[][] rows = {numbers};
        int[] seen = new int[1];
        Runnable reads = () -> seen[0] = numbers[0];
        Runnable writes = new Runnable() {
            @Override
            public void run() {
                rows[0][1]++;
            }
        };

        painter.paint(numbers, new int[0], 0, reads);
        assertThat(seen).containsExactly(1);
        for (Runnable call : List.<Runnable>of(
                () -> painter.paint(numbers, new int[] {0}, 7, reads),
                () -> painter.paint(
                        numbers, new int[] {0}, 8, () -> Stream.of(reads).forEach(Runnable::run)),
                () -> painter.paint(rows, new int[0], 0, writes))) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContainingAll("Painter.paint ran", "int[] was sent with it and also captured");
        }
    }

    @Test
    void anArrayMayChangeIfTheCallbackThatHasCapturedItIsNotCalled() {
        Painter painter = peers.proxy(Painter.class, new PlainPainter());
        Object[] both = {"before", null};
        both[1] = (Runnable) () -> both[0] = "never";

        painter.paint(both, new int[] {0}, "after", () -> {});

        assertThat(both[0]).isEqualTo("after");
    }

    @Test
    void aOneWayCallThatWritesFailsAndLeavesTheArrayAlone() {
        Painter hasty = Yonder.oneWay(peers.proxy(Painter.class, new PlainPainter()));
        byte[] bytes = new byte[3];

        hasty.fill(bytes, 3, (byte) 0);
        Yonder.flush(hasty);
        hasty.fill(bytes, 1, (byte) 7);

        assertThatThrownBy(() -> Yonder.flush(hasty))
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("Painter.fill", "wrote into its byte[] argument", "plain proxy");
        assertThat(bytes).containsOnly(0);
    }

    @Test
    void callsThatOverlapEachHaveACopyOfTheirOwn() {
        Painter painter = peers.proxy(Painter.class, new PlainPainter());
        int[] outer = new int[5000];
        int[] inner = IntStream.generate(() -> 7).limit(outer.length).toArray();
        painter.paint(new int[outer.length], new int[0], 0, () -> {});

        painter.paint(outer, new int[] {0}, 7, () -> painter.paint(inner, new int[] {1}, 0, () -> {}));

        assertThat(outer).startsWith(7, 0, 0);
        assertThat(inner).startsWith(7, 0, 7);
    }

    @Test
    void aMaskMayLeaveOutTheEndOfOneRunAndTheStartOfTheNext() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Painter painter = server.serveRoot(Painter.class);
            byte[] bytes = new byte[6];
            var call = Peers.inThread(() -> {
                painter.paintEvery(bytes, 1);
                return bytes;
            });
            List<?> change =
                    Arrays.asList(0, new int[] {0, 2, 4, 2}, new byte[] {1, 2, 3, 4}, null, new byte[] {0b0110});

            server.send(server.nextRequest().id(), ScriptedPeer.RESULT, null, Map.of("changes", List.of(change)));

            assertThat(call.join()).containsExactly(1, 0, 0, 0, 0, 4);
        }
    }

    @Test
    void theReplyIsSmallForFewChangesAndLittleMoreThanTheArrayForMany() {
        Painter painter = peers.proxy(Painter.class, new PlainPainter());
        assertThat(replySize(() -> painter.paintEvery(new byte[MIB], MIB - 1))).isLessThan(100);
        assertThat(replySize(() -> painter.paintEvery(new byte[MIB], 2))).isLessThan(MIB + MIB / 7);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aHeapThatHoldsAnArgumentOnceIsEnough(@TempDir Path temporary) throws IOException {
        float[] values = new float[20 * MIB + 3];
        Arrays.fill(values, 1);
        int[] places = {0, 65_535, 65_536, 65_538, values.length - 1};
        try (OtherJvm jvm = new OtherJvm(
                        Painter.class,
                        PlainPainter.class,
                        "-Xmx128m",
                        "-XX:+UseG1GC",
                        "-Djava.io.tmpdir=" + temporary);
                Connection connection = Yonder.connect(jvm.address())) {
            assertThatThrownBy(() -> connection.root(Painter.class).negateAndThrow(values, places))
                    .hasMessage("negated");

            assertThat(IntStream.range(0, values.length).filter(i -> values[i] != 1))
                    .containsExactly(IntStream.of(places).boxed().toArray(Integer[]::new));
            assertThat(temporary).isEmptyDirectory();
            Peers.eventually("the copy is closed", () -> !hasOpen(jvm.process, temporary));
        }
    }

    @Test
    void hugeArgumentsCanFollowEachOtherAndBeChangedInAnyPart() throws IOException {
        byte[] bytes = new byte[72 * MIB];
        try (OtherJvm jvm = new OtherJvm(Painter.class, PlainPainter.class, "-Xmx128m", "-XX:+UseG1GC");
                Connection connection = Yonder.connect(jvm.address())) {
            for (int percent : new int[] {0, 70, 100}) {
                int end = bytes.length / 100 * percent;
                connection.root(Painter.class).fill(bytes, end, (byte) percent);

                assertThat(IntStream.range(0, end).allMatch(i -> bytes[i] == percent))
                        .isTrue();
                assertThat(bytes[end]).isZero();
            }
        }
    }

    @Test
    void aHugeArgumentNeedsNoDisk(@TempDir Path temporary) throws IOException {
        byte[] bytes = new byte[33 * MIB];
        try (OtherJvm jvm = new OtherJvm(
                        Painter.class,
                        PlainPainter.class,
                        "-Xmx256m",
                        "-Djava.io.tmpdir=" + temporary.resolve("missing"));
                Connection connection = Yonder.connect(jvm.address())) {
            connection.root(Painter.class).paintEvery(bytes, 32 * MIB);

            assertThat(IntStream.range(0, bytes.length).filter(i -> bytes[i] != 0))
                    .containsExactly(0, 32 * MIB);
        }
    }

    private long replySize(Runnable call) {
        long before = peers.clientEnd().statistics().incoming().bytes();
        call.run();
        return peers.clientEnd().statistics().incoming().bytes() - before;
    }

    private static boolean hasOpen(Process process, Path directory) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                if (Files.readSymbolicLink(descriptor).startsWith(directory)) {
                    return true;
                }
            }
            return false;
        } catch (IOException changedMeanwhile) {
            return true;
        }
    }
}
