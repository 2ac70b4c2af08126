package conformance;

import dev.yonder.api.ByValue;
import dev.yonder.wire.space.BinarySpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The suite's one table. Each row declares a type, and gives a mirror that starts with a sample of that type. */
public interface Table {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Row {
        /** How Python sees the kept sample, in the words of {@code describe} in test_conformance.py. */
        String inPython() default "";

        /** Part of the refusal's message, if the sample never crosses. */
        String refused() default "";
    }

    enum Size {
        SMALL,
        LARGE
    }

    record Item(String name, long count, Size size) {}

    record Point(int x) {}

    record Holder(String name, Supplier<String> source) {}

    @SuppressWarnings("ArrayRecordComponent") // The row is about the arrays' identity.
    record Twice(int[] one, int[] other) {
        static Twice of(int[] array) {
            return new Twice(array, array);
        }
    }

    @ByValue
    final class Basket {
        private final List<String> items = new ArrayList<>();

        Basket(String item) {
            items.add(item);
        }

        @Override
        public String toString() {
            return items.toString();
        }
    }

    /** It crosses through an adapter. */
    final class Isbn {
        private final String digits;

        Isbn(String digits) {
            this.digits = digits;
        }

        @Override
        public String toString() {
            return digits;
        }
    }

    class Counter {
        private final List<Integer> counts = List.of(3);

        public int count() {
            return counts.get(0);
        }
    }

    // Null, numbers and text.

    @Row(inPython = "None")
    default Mirror<String> nothing() {
        return new JavaMirror<>(null);
    }

    @Row(inPython = "True")
    default Mirror<Boolean> truth() {
        return new JavaMirror<>(true);
    }

    @Row(inPython = "-128")
    default Mirror<Byte> aByte() {
        return new JavaMirror<>(Byte.MIN_VALUE);
    }

    @Row(inPython = "-32768")
    default Mirror<Short> aShort() {
        return new JavaMirror<>(Short.MIN_VALUE);
    }

    @Row(inPython = "-2147483648")
    default Mirror<Integer> anInt() {
        return new JavaMirror<>(Integer.MIN_VALUE);
    }

    @Row(inPython = "9007199254740993")
    default Mirror<Long> aLong() {
        return new JavaMirror<>(9007199254740993L);
    }

    @Row(inPython = "0.10000000149011612")
    default Mirror<Float> aFloat() {
        return new JavaMirror<>(0.1f);
    }

    @Row(inPython = "-0.0")
    default Mirror<Double> aDouble() {
        return new JavaMirror<>(-0.0);
    }

    @Row(inPython = "[nan, -inf]")
    default Mirror<List<Double>> notFinite() {
        return new JavaMirror<>(List.of(Double.NaN, Double.NEGATIVE_INFINITY));
    }

    @Row(inPython = "'é'")
    default Mirror<Character> aChar() {
        return new JavaMirror<>('é');
    }

    @Row(inPython = "'a\\x00😀\\ud800'")
    default Mirror<String> text() {
        return new JavaMirror<>("a\0\uD83D\uDE00\uD800");
    }

    @Row(inPython = "[7, 7, 7, 7, 7.0, 7.0, '7', 10]")
    default Mirror<List<Object>> boxesAsObjects() {
        return new JavaMirror<>(List.of(7, 7L, (short) 7, (byte) 7, 7f, 7.0, '7', BigInteger.TEN));
    }

    @Row(inPython = "-1180591620717411303424")
    default Mirror<BigInteger> bigInteger() {
        return new JavaMirror<>(BigInteger.TWO.pow(70).negate());
    }

    @Row(inPython = "1.50")
    default Mirror<BigDecimal> bigDecimal() {
        return new JavaMirror<>(new BigDecimal("1.50"));
    }

    @Row(inPython = "'LARGE'")
    default Mirror<Size> constant() {
        return new JavaMirror<>(Size.LARGE);
    }

    @Row(inPython = "(1-2j)")
    default Mirror<Complex> complex() {
        return new JavaMirror<>(new Complex(1, -2));
    }

    @Row(inPython = "float32[1.0, 2.0]")
    default Mirror<NdArray> ndArray() {
        return new JavaMirror<>(NdArray.wrap(new float[] {1, 2}));
    }

    @Row(inPython = "JavaSpace(document={'type': 'BinarySpace', 'shape': (2,), 'dtype': 'bool'})")
    default Mirror<Space> space() {
        return new JavaMirror<>(BinarySpace.of(2));
    }

    @Row(inPython = "(n_nodes=int64[2], n_edges=None, nodes_features=None, edges_features=None, edges=None)")
    default Mirror<GraphInstance> graph() {
        return new JavaMirror<>(new GraphInstance(NdArray.wrap(new long[] {2}), null, null, null, null));
    }

    // The JDK's value types.

    @Row(inPython = "1970-01-01 00:00:01.123456+00:00")
    default Mirror<Instant> instant() {
        return new JavaMirror<>(Instant.ofEpochSecond(1, 123_456_000));
    }

    @Row(inPython = "2024-02-29")
    default Mirror<LocalDate> localDate() {
        return new JavaMirror<>(LocalDate.of(2024, 2, 29));
    }

    @Row(inPython = "-1 day, 23:59:58.500000")
    default Mirror<Duration> duration() {
        return new JavaMirror<>(Duration.ofMillis(-1500));
    }

    @Row(inPython = "1970-01-01 00:00:00+00:00")
    default Mirror<Date> legacyDate() {
        return new JavaMirror<>(Date.from(Instant.EPOCH));
    }

    @Row(inPython = "00000000-0000-0000-0000-000000000001")
    default Mirror<UUID> uuid() {
        return new JavaMirror<>(new UUID(0, 1));
    }

    @Row(inPython = "java.net.URI 'urn:a'")
    default Mirror<URI> uri() {
        return new JavaMirror<>(URI.create("urn:a"));
    }

    @Row(inPython = "a/b")
    default Mirror<Path> path() {
        return new JavaMirror<>(Path.of("a/b"));
    }

    @Row(inPython = "java.util.OptionalInt (3)")
    default Mirror<OptionalInt> optionalInt() {
        return new JavaMirror<>(OptionalInt.of(3));
    }

    @Row(inPython = "java.lang.Class 'conformance.Table$Item'")
    default Mirror<Class<?>> aClass() {
        return new JavaMirror<>(Item.class);
    }

    // Containers that cannot change.

    @Row(inPython = "(name='bolt', count=2, size='SMALL')")
    default Mirror<Item> aRecord() {
        return new JavaMirror<>(new Item("bolt", 2, Size.SMALL));
    }

    @Row(inPython = "(name='a', source=supplier of 'b')")
    default Mirror<Holder> recordWithReference() {
        return new JavaMirror<>(new Holder("a", () -> "b"));
    }

    @Row(inPython = "[(x=1) * 40]")
    default Mirror<List<Point>> records() {
        return new JavaMirror<>(Collections.nCopies(40, new Point(1)));
    }

    @Row(inPython = "'a'")
    default Mirror<Optional<String>> optional() {
        return new JavaMirror<>(Optional.of("a"));
    }

    @Row(inPython = "None")
    default Mirror<Optional<String>> emptyOptional() {
        return new JavaMirror<>(Optional.empty());
    }

    @Row(inPython = "(1, 'a')")
    default Mirror<Tuple> tuple() {
        return new JavaMirror<>(Tuple.of(1, "a"));
    }

    @Row(inPython = "['a', None]")
    default Mirror<List<String>> list() {
        return new JavaMirror<>(Stream.of("a", null).toList());
    }

    @Row(inPython = "[]")
    default Mirror<List<String>> emptyList() {
        return new JavaMirror<>(List.of());
    }

    @Row(inPython = "{1}")
    default Mirror<Set<Long>> set() {
        return new JavaMirror<>(Set.of(1L));
    }

    @Row(inPython = "{1: ['SMALL']}")
    default Mirror<Map<Long, List<Size>>> map() {
        return new JavaMirror<>(Map.of(1L, List.of(Size.SMALL)));
    }

    @Row(inPython = "{'__t': 1}")
    default Mirror<Map<String, Integer>> mapOfNames() {
        return new JavaMirror<>(Map.of("__t", 1));
    }

    @Row(inPython = "('a', 1)")
    default Mirror<Map.Entry<String, Long>> entry() {
        return new JavaMirror<>(Map.entry("a", 1L));
    }

    @Row(inPython = "[{'a': 1}, {'a': 1}]")
    default Mirror<List<Map<String, Integer>>> oneMapTwice() {
        return new JavaMirror<>(Collections.nCopies(2, Map.of("a", 1)));
    }

    // Arrays and buffers.

    @Row(inPython = "b'\\x01\\xff'")
    default Mirror<byte[]> bytes() {
        return new JavaMirror<>(new byte[] {1, -1});
    }

    @Row(inPython = "uint16[97]")
    default Mirror<char[]> chars() {
        return new JavaMirror<>(new char[] {'a'});
    }

    @Row(inPython = "int64[-9223372036854775808]")
    default Mirror<long[]> longs() {
        return new JavaMirror<>(new long[] {Long.MIN_VALUE});
    }

    @Row(inPython = "float64[[1.0], [2.0]]")
    default Mirror<double[][]> matrix() {
        return new JavaMirror<>(new double[][] {{1}, {2}});
    }

    @Row(inPython = "[int32[1], int32[]]")
    default Mirror<int[][]> ragged() {
        return new JavaMirror<>(new int[][] {{1}, {}});
    }

    @Row(inPython = "['a', None]")
    default Mirror<String[]> strings() {
        return new JavaMirror<>(new String[] {"a", null});
    }

    @Row(inPython = "(one=int32[1], other=int32[1])")
    default Mirror<Twice> oneArrayTwice() {
        return new JavaMirror<>(Twice.of(new int[] {1}));
    }

    @Row(inPython = "int16[2, 5]")
    default Mirror<short[]> changedArray() {
        return new JavaMirror<>(new short[] {1, 5});
    }

    @Row(inPython = "b'\\x02'")
    default Mirror<ByteBuffer> byteBuffer() {
        return new JavaMirror<>(ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1));
    }

    @Row(inPython = "uint16[97]")
    default Mirror<CharBuffer> charBuffer() {
        return new JavaMirror<>(CharBuffer.wrap(new char[] {'a'}));
    }

    @Row(inPython = "uint16[121]")
    default Mirror<CharBuffer> changedBuffer() {
        return new JavaMirror<>(CharBuffer.wrap(new char[] {'x'}));
    }

    @Row(inPython = "float32[2.0]")
    default Mirror<FloatBuffer> floatBuffer() {
        return new JavaMirror<>(FloatBuffer.wrap(new float[] {1, 2}, 1, 1));
    }

    // Copies by choice.

    @Row(inPython = "(items=['a'])")
    default Mirror<Basket> byValue() {
        return new JavaMirror<>(new Basket("a"));
    }

    @Row(inPython = "'12'")
    default Mirror<Isbn> adapted() {
        return new JavaMirror<>(new Isbn("12"));
    }

    // Exceptions and futures.

    @Row(inPython = "java.io.IOException: disk")
    default Mirror<Exception> exception() {
        return new JavaMirror<>(new IOException("disk"));
    }

    @Row(inPython = "'boom'")
    default Mirror<String> thrownByCallee() {
        return new JavaMirror<>("boom");
    }

    @Row(inPython = "future of 'a'")
    default Mirror<CompletableFuture<String>> future() {
        return new JavaMirror<>(CompletableFuture.completedFuture("a"));
    }

    @Row(inPython = "[future of None, future of 'a', future of java.io.IOException: disk]")
    default Mirror<List<CompletableFuture<String>>> futures() {
        return new JavaMirror<>(List.of(
                new CompletableFuture<>(),
                CompletableFuture.completedFuture("a"),
                CompletableFuture.failedFuture(new IOException("disk"))));
    }

    // References.

    @Row(inPython = "supplier of 'a'")
    default Mirror<Supplier<String>> function() {
        return new JavaMirror<>(() -> "a");
    }

    @Row(inPython = "counter at 3")
    default Mirror<Counter> service() {
        return new JavaMirror<>(new Counter());
    }

    @Row(inPython = "['a']")
    default Mirror<List<String>> mutableList() {
        return new JavaMirror<>(new ArrayList<>(List.of("a")));
    }

    @Row(inPython = "{'a': 1}")
    default Mirror<Map<String, Long>> mutableMap() {
        return new JavaMirror<>(new TreeMap<>(Map.of("a", 1L)));
    }

    @Row(inPython = "{'a': 1}")
    @SuppressWarnings("NonApiType") // The row is about the class.
    default Mirror<TreeMap<String, Long>> treeMap() {
        return new JavaMirror<>(new TreeMap<>(Map.of("a", 1L)));
    }

    // What never crosses.

    @Row(refused = "never crosses")
    default Mirror<Object> thread() {
        return new JavaMirror<>(Thread.currentThread());
    }
}
