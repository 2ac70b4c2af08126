package dev.yonder.bench.wide;

import dev.yonder.bench.calls.peers.Payloads;
import dev.yonder.bench.child.Crowd;
import dev.yonder.bench.child.Load;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The features' calls, and the checks of their results. */
final class Exercises {
    private Exercises() {}

    static Load echo(Caller caller, String method, Object value) {
        return roundTrip(value, () -> caller.call(method, value));
    }

    static Load roundTrip(Object value, Callable<@Nullable Object> trip) {
        return Load.of((n, thorough) -> {
            Object back = trip.call();
            Load.check(thorough ? Values.same(value, back) : back != null, "the echo");
        });
    }

    static Load copyBack(Supplier<Caller> connect, int size) {
        Caller caller = connect.get();
        int[] array = new int[size];
        return Load.of((n, thorough) -> {
            caller.call("fill", array, n);
            Load.check(thorough ? IntStream.of(array).allMatch(x -> x == n) : array[n % size] == n, "the array");
        });
    }

    static Load exception(Supplier<Caller> connect, int depth) {
        Caller caller = connect.get();
        return Load.of((n, thorough) -> {
            try {
                caller.call("fail", depth);
                Load.check(false, "no exception");
            } catch (ArithmeticException e) {
                Load.check("as asked".equals(e.getMessage()), "the message");
            }
        });
    }

    static Load iteration(Supplier<Caller> connect, int size) {
        Caller caller = connect.get();
        return Load.of((n, thorough) -> {
            int expected = 0;
            for (Object number : caller.reference(List.class, "numbers", size)) {
                Load.check(((Number) number).intValue() == expected++, "an element");
            }
            Load.check(expected == size, "the number of elements");
        });
    }

    static Load stream(Supplier<Caller> connect, int size) {
        Caller caller = connect.get();
        return Load.of((n, thorough) -> {
            Stream<?> numbers = caller.reference(Stream.class, "stream", size);
            long sum = numbers.mapToLong(x -> ((Number) x).longValue())
                    .filter(x -> x % 2 == 1)
                    .sum();
            Load.check(sum == (long) (size / 2) * (size / 2), "the sum of the odd numbers");
        });
    }

    static Load input(Supplier<Caller> connect, int length) {
        Caller caller = connect.get();
        byte[] expected = Payloads.bytes(length);
        byte[] buffer = new byte[8192];
        return Load.of((n, thorough) -> {
            int total = 0;
            try (InputStream in = caller.reference(InputStream.class, "open", length)) {
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    Load.check(
                            !thorough || Arrays.equals(buffer, 0, count, expected, total, total + count), "the bytes");
                    total += count;
                }
            }
            Load.check(total == length, "the number of bytes");
        });
    }

    static Load clients(Supplier<Caller> connect, int count) {
        return new Crowd(Stream.generate(() -> echo(connect.get(), "echoText", "hello"))
                .limit(count)
                .toList());
    }
}
