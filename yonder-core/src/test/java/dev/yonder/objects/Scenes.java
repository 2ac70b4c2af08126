package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Yonder;
import dev.yonder.api.ByValue;
import dev.yonder.api.RemoteObject;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.chrono.JapaneseDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Short conversations that between them use every message and tag of the protocol, in both directions. */
public final class Scenes {
    public enum Colour {
        RED,
        GREEN
    }

    public record Point(int x, double y, String name, Colour colour) {}

    @SuppressWarnings("ArrayRecordComponent") // Users have them too.
    public record Route(List<Point> points, Optional<Route> next, long[] marks) {}

    @ByValue
    public static final class Note {
        String text = "note";
        Note next;
        List<Integer> numbers = new ArrayList<>(List.of(1, 2));
        Map<String, Integer> sorted = new TreeMap<>(Comparator.reverseOrder());
    }

    public static final class Trouble extends RuntimeException {
        public final int code;

        Trouble(int code, Throwable cause) {
            super("trouble", cause);
            this.code = code;
            setStackTrace(new StackTraceElement[] {new StackTraceElement("a.B", "c", "B.java", 1)});
        }
    }

    public static final class Dial {
        public int level;
    }

    /** No method blocks, except to wait for its caller. */
    public static class Stage {
        private final Dial dial = new Dial();
        private final List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3, 4, 5));

        public Object echo(Object value) {
            return value;
        }

        public Route route(Route route) {
            return route;
        }

        public Note note(Note note) {
            return note;
        }

        public double total(double[][] rows, Set<Colour> colours, Map<String, Point> points, char unit, short... rest) {
            return rows.length + rest.length;
        }

        public int[] fill(int[] first, Object[] second, ByteBuffer bytes, CharBuffer text) {
            Arrays.fill(first, 7);
            Arrays.fill(second, null);
            bytes.put((byte) 1);
            return first;
        }

        public void raise(Trouble trouble) {
            throw trouble;
        }

        public void set(int value) {
            dial.level = value;
        }

        public Dial dial() {
            return dial;
        }

        public Stage child(Stage other) {
            return new Stage();
        }

        public List<Integer> numbers() {
            return numbers;
        }

        public Map<String, Integer> table() {
            return new HashMap<>(Map.of("a", 1, "b", 2));
        }

        public Iterable<Integer> queue() {
            return new ConcurrentLinkedQueue<>(numbers);
        }

        public List<CompletableFuture<String>> promises() {
            return List.of(new CompletableFuture<>(), new CompletableFuture<>());
        }

        public CompletableFuture<Integer> length(CompletableFuture<String> text) {
            return text.thenApply(String::length);
        }

        public Object call(Callable<Object> callback) throws Exception {
            return callback.call();
        }

        public String walk(List<Integer> list, Map<String, Integer> map) {
            StringBuilder seen = new StringBuilder();
            for (Iterator<Integer> items = list.iterator(); items.hasNext(); ) {
                seen.append(items.next());
                items.remove();
            }
            map.entrySet().forEach(entry -> seen.append(entry.getKey()));
            return seen.append(list.stream().count()).toString();
        }

        public int read(InputStream input, Consumer<int[]> filler) throws IOException {
            filler.accept(new int[4]);
            return input.read(new byte[8], 2, 4);
        }

        public int follow(Supplier<List<Point>> source) {
            return Yonder.chain(source, start -> start.get().get(0)).x();
        }
    }

    private static final Point POINT = new Point(1, 2.5, "p", Colour.RED);

    static final List<Consumer<Stage>> ALL = List.of(
            stage -> stage.echo(List.of(1L, (short) 2, (byte) 3, 4f, 'c', BigInteger.TEN, new Complex(1, 2), 0.5)),
            stage -> stage.echo(List.of(Set.of(1), Map.of("k", 2), Map.entry(1, 2), Optional.of(Point.class))),
            stage -> stage.echo(Tuple.of(NdArray.wrap(new float[2]), new String[][] {{"a"}}, new boolean[2])),
            stage -> stage.echo(List.of(
                    Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")),
                    Duration.ofSeconds(1),
                    Period.ofDays(1),
                    JapaneseDate.from(LocalDate.EPOCH))),
            stage -> stage.echo(List.of(
                    new BigDecimal("1.5"), MathContext.DECIMAL32, new UUID(1, 2), URI.create("a:b"), Locale.UK)),
            stage -> stage.echo(List.of(
                    Pattern.compile("a+"),
                    Path.of("a"),
                    StandardCharsets.UTF_8,
                    OptionalInt.of(1),
                    InetAddress.getLoopbackAddress())),
            stage -> {
                Route last = new Route(List.of(POINT), Optional.empty(), new long[1]);
                stage.route(new Route(Stream.generate(() -> POINT).limit(20).toList(), Optional.of(last), new long[0]));
            },
            stage -> {
                Note note = new Note();
                note.next = new Note();
                note.next.numbers = note.numbers;
                stage.note(note);
            },
            stage -> {
                int[] shared = new int[3];
                stage.fill(shared, new Object[] {shared, POINT}, ByteBuffer.allocate(4), CharBuffer.allocate(2));
            },
            stage -> {
                var dynamic = Yonder.dynamic(stage);
                RemoteObject dial = Yonder.dynamic(dynamic.call("dial"));
                dial.set("level", 3);
                dial.get("level");
                dynamic.call("total", List.of(List.of(1)), List.of("RED"), Map.of("p", POINT), "m", 1, 2);
                Yonder.snapshot(stage.table());
            },
            stage -> assertThatThrownBy(() -> stage.raise(trouble())).isInstanceOf(Trouble.class),
            stage -> assertThatThrownBy(() -> stage.call(() -> {
                        throw trouble();
                    }))
                    .isInstanceOf(Trouble.class),
            stage -> {
                Stage hasty = Yonder.oneWay(stage);
                hasty.set(1);
                Yonder.flush(hasty);
            },
            stage -> Yonder.chain(
                    stage, start -> start.child(start.child(start)).numbers().size()),
            stage -> {
                ListIterator<Integer> items = stage.numbers().listIterator(1);
                items.next();
                items.next();
                items.set(9);
                items.previous();
            },
            stage -> {
                Iterator<Integer> items = stage.queue().iterator();
                items.next();
                items.remove();
                stage.table().entrySet().forEach(entry -> entry.setValue(0));
            },
            stage -> {
                List<CompletableFuture<String>> promises = stage.promises();
                promises.get(0).complete("done");
                promises.get(1).completeExceptionally(trouble());
            },
            stage -> {
                CompletableFuture<String> text = new CompletableFuture<>();
                CompletableFuture<Integer> length = stage.length(text);
                Yonder.withTimeout(stage, Duration.ofMinutes(1)).echo(CompletableFuture.completedFuture(1));
                text.complete("four");
                length.join();
            },
            stage -> stage.walk(new ArrayList<>(List.of(1, 2)), new HashMap<>(Map.of("a", 1))),
            stage -> stage.follow(() -> new ArrayList<>(List.of(POINT))),
            stage -> {
                try {
                    stage.read(new ByteArrayInputStream(new byte[] {1, 2, 3}), array -> array[1] = (int) stage.echo(5));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });

    private Scenes() {}

    private static Trouble trouble() {
        SQLException cause = new SQLException("cause", "state", 3);
        cause.setStackTrace(new StackTraceElement[0]);
        Trouble trouble = new Trouble(7, cause);
        cause.addSuppressed(trouble);
        return trouble;
    }
}
