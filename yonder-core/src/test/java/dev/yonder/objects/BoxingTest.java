package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import dev.yonder.objects.model.Service;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rows of the boxing table. */
class BoxingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    enum Color {
        RED,
        GREEN {}
    }

    record Point(int x, double y) {}

    record Order(String name, List<String> notes, Optional<Point> place, CompletableFuture<Long> total) {}

    interface Greeter {
        String greet();
    }

    record Polite(String name) implements Greeter {
        @Override
        public String greet() {
            return "Dear " + name;
        }
    }

    static class Service {
        final List<String> notes = new ArrayList<>();
        final CompletableFuture<Long> total = new CompletableFuture<>();
        Object kept;

        public Object echo(Object value) {
            kept = value;
            return value;
        }

        public Object kept() {
            return kept;
        }

        public Order order() {
            return new Order("bolts", notes, Optional.of(new Point(1, 2)), total);
        }

        public CompletionStage<Long> doubled(List<CompletionStage<Long>> stages) {
            return stages.get(0).thenApply(n -> 2 * n);
        }

        public boolean mark(int[][] a, int[][] b) {
            a[1][0] = 9;
            a[0] = a[1];
            return a == b;
        }

        public void scribble(char[] text) {
            text[1] = 'x';
            throw new IllegalStateException("half done");
        }

        public void reverse(Point[] points) {
            Collections.reverse(Arrays.asList(points));
        }

        public void put(ByteBuffer buffer, int number) {
            buffer.putInt(number);
        }

        public void fillSecond(byte[] bytes, Runnable meanwhile) {
            meanwhile.run();
            bytes[1] = 2;
        }

        @SuppressWarnings("JavaUtilDate") // It is the subject.
        public void postpone(Date date) {
            date.setTime(1);
        }

        public Greeter greeter() {
            return new Polite("Ada");
        }

        public void keep(Greeter greeter) {
            kept = greeter;
        }

        public Greeter keptGreeter() {
            return (Greeter) kept;
        }
    }

    private final Service served = new Service();
    private Server server;
    private Service service;

    @BeforeEach
    void connect() {
        server = peers.serve(served);
        service = peers.connect(server).root(Service.class);
    }

    static Stream<Object> values() {
        return Stream.of(
                true,
                (byte) -1,
                (short) 2,
                3,
                4L,
                Long.MIN_VALUE,
                0.1f,
                Float.NaN,
                -0.0,
                5.0,
                Double.POSITIVE_INFINITY,
                'c',
                '\uD800',
                "\uDC00 \0",
                BigInteger.ONE,
                BigInteger.TEN.pow(5_000),
                new BigDecimal("1.50"),
                Color.RED,
                Color.GREEN,
                DayOfWeek.MONDAY,
                new Complex(1, -2),
                NdArray.wrap(new float[] {1, 2}),
                Duration.ofNanos(1),
                ZonedDateTime.parse("2020-03-29T03:00+02:00[Europe/Paris]"),
                Date.from(Instant.EPOCH),
                Timestamp.valueOf("2020-01-02 03:04:05.000000006"),
                new UUID(1, 2),
                URI.create("urn:a"),
                Locale.CANADA_FRENCH,
                UTF_8,
                OptionalInt.of(1),
                Path.of("a", "b"),
                new File("a"),
                String.class,
                int[].class,
                Point.class,
                new Point(1, 2),
                Optional.empty(),
                Optional.of(1L),
                Tuple.of(1L, "a", null));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("values")
    void aValueArrivesAsTheSameTypeWhereObjectIsDeclared(Object value) {
        assertThat(service.echo(value)).isEqualTo(value).hasSameClassAs(value);
        assertThat(served.kept).isEqualTo(value).hasSameClassAs(value);
    }

    static Stream<Object> arrays() {
        return Stream.of(
                        new boolean[] {true},
                        new byte[] {-1},
                        new char[] {'\uFFFF'},
                        new short[] {-1},
                        new long[0],
                        new float[] {Float.NaN},
                        new double[][] {{1}, null, {2, 3}},
                        new Long[] {1L, null},
                        new String[][][] {{{"a"}}},
                        new Number[] {1, 2L},
                        new Color[] {Color.GREEN},
                        new Object[] {1, new int[] {2}},
                        points(20))
                .map(array -> new Object[] {array});
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("arrays")
    void anArrayIsCopiedWithItsTypeAndComesBackAsItself(Object array) {
        assertThat(service.echo(array)).isSameAs(array);
        assertThat(served.kept).isEqualTo(array).isNotSameAs(array).hasSameClassAs(array);
        assertThat(service.kept()).isEqualTo(array).hasSameClassAs(array);
    }

    @Test
    void collectionsThatCannotChangeAreCopiedInOrderWithTheirNulls() {
        for (Object frozen : List.of(
                List.of(),
                Stream.of(1L, null).toList(),
                List.of(points(20)),
                Set.of(1, 2, 3, "a"),
                Map.of(1, "a", 'b', Set.of()),
                Map.entry(1, 2L),
                Collections.nCopies(3, "a"))) {
            assertThat(service.echo(frozen)).isEqualTo(frozen).hasToString(frozen.toString());
            assertThat(Yonder.isProxy(served.kept)).isFalse();
        }
        assertThatThrownBy(() -> ((List<?>) served.kept).remove(0)).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void anUnmodifiableViewStaysLive() {
        served.kept = Collections.unmodifiableList(served.notes);
        Object view = service.kept();
        served.notes.add("late");
        assertThat(view).isEqualTo(List.of("late"));
    }

    @Test
    void aRecordMixesValuesReferencesAndFutures() {
        Order order = service.order();
        order.notes().add("urgent");
        assertThat(served.notes).containsExactly("urgent");
        assertThat(order.place()).contains(new Point(1, 2));
        assertThat(order.total()).isNotDone();
        served.total.complete(5L);
        assertThat(order.total().join()).isEqualTo(5L);
    }

    @Test
    void aFutureInsideAnArgumentCompletesOrFailsLater() {
        CompletableFuture<Long> good = new CompletableFuture<>();
        CompletableFuture<Long> bad = new CompletableFuture<>();
        CompletableFuture<Long> doubled = service.doubled(List.of(good)).toCompletableFuture();
        CompletableFuture<Long> failed = service.doubled(List.of(bad)).toCompletableFuture();
        good.complete(4L);
        bad.completeExceptionally(new IOException("lost"));
        assertThat(doubled.join()).isEqualTo(8L);
        assertThatThrownBy(failed::join)
                .isInstanceOf(CompletionException.class)
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessage("lost");
    }

    @Test
    void changesToArraysComeBackWithTheirAliasing() {
        int[] row = {3, 4};
        int[][] rows = {{1}, row};
        assertThat(service.mark(rows, rows)).isTrue();
        assertThat(rows[0]).isSameAs(row).isSameAs(rows[1]).containsExactly(9, 4);

        Point[] points = points(20);
        service.reverse(points);
        assertThat(points).startsWith(new Point(19, 0)).endsWith(new Point(0, 0));
    }

    @Test
    void changesComeBackWhenTheCalleeThrows() {
        char[] text = {'a', 'b'};
        assertThatThrownBy(() -> service.scribble(text)).hasMessage("half done");
        assertThat(text).containsExactly('a', 'x');
    }

    @Test
    void onlyWhatTheCalleeChangedIsWritten() {
        byte[] bytes = new byte[2];
        // The callback stands for another thread, which reaches the array by a way of its own.
        List<byte[]> reached = List.of(bytes);
        service.fillSecond(bytes, () -> reached.get(0)[0] = 1);
        assertThat(bytes).containsExactly(1, 2);
    }

    @Test
    void aChangeToADateIsNotLostInSilence() {
        assertRefused(() -> service.postpone(Date.from(Instant.EPOCH)), "changed an argument", "java.util.Date");
    }

    @Test
    void aBufferKeepsItsOrderPositionAndLimit() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(1)
                .limit(6);
        service.put(buffer, 258);
        assertThat(List.of(buffer.position(), buffer.limit(), (int) buffer.get(1)))
                .containsExactly(5, 6, 2);
        assertThatThrownBy(() -> service.put(buffer, 1)).isInstanceOf(java.nio.BufferOverflowException.class);
    }

    @Test
    void aRecordUnderAnOpenInterfaceIsAReference() {
        Greeter greeter = service.greeter();
        assertThat(Yonder.isProxy(greeter)).isTrue();
        assertThat(greeter.greet()).isEqualTo("Dear Ada");
    }

    @Test
    void aCollectionFindsSuchARecordAgain() {
        List<Greeter> greeters = peers.proxy(new TypeRef<List<Greeter>>() {}, new ArrayList<>());
        greeters.add(new Polite("Ada"));
        assertThat(greeters.contains(new Polite("Bo"))).isFalse();
        assertThat(greeters.remove(new Polite("Ada"))).isTrue();
    }

    @Test
    void aLookupIsNeverConvertedToTheElementType() {
        Set<Point> points = peers.proxy(new TypeRef<Set<Point>>() {}, new HashSet<>(Set.of(new Point(1, 2))));
        Set<Long> longs = peers.proxy(new TypeRef<Set<Long>>() {}, new HashSet<>(Set.of(1L)));
        Object list = List.of(1, 2.0);
        Object integer = 1;
        assertThat(List.of(points.contains(list), longs.contains(integer), longs.contains(1L)))
                .containsExactly(false, false, true);
    }

    @Test
    void anOpaqueHandleShowsNothingAndComesHome() {
        Object own = new Random();
        assertThat(service.echo(own)).isSameAs(own);
        assertThat(served.kept).isInstanceOf(RemoteObject.class);
        assertRefused(() -> ((RemoteObject) served.kept).call("nextInt"), "has no method nextInt");
    }

    @Test
    void aProxyIsForwardedToAThirdPartyAndComesHomeThroughIt() {
        Greeter own = () -> "from the first client";
        service.keep(own);
        Service second = peers.connect(server).root(Service.class);
        Greeter forwarded = second.keptGreeter();
        assertThat(forwarded.greet()).isEqualTo("from the first client");
        assertThat(second.keptGreeter()).isSameAs(forwarded);
        second.keep(forwarded);
        assertThat(service.keptGreeter()).isSameAs(own);
    }

    @Test
    void whatWouldHandOverTheJvmNeverCrosses() throws Exception {
        for (Object forbidden : List.of(
                Thread.currentThread(),
                Runtime.getRuntime(),
                getClass().getClassLoader(),
                new ProcessBuilder(),
                Path.of("").getFileSystem(),
                Object.class.getMethod("toString"))) {
            served.kept = List.of(forbidden);
            assertRefused(service::kept, "Service.kept", forbidden.getClass().getName(), "never crosses");
            assertRefused(() -> service.echo(forbidden), "Service.echo argument 1", "never crosses");
        }
        assertRefused(() -> service.echo(ProcessBuilder.class), "java.lang.ProcessBuilder is not a known type");
    }

    private static Point[] points(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Point(i, 0)).toArray(Point[]::new);
    }
}
