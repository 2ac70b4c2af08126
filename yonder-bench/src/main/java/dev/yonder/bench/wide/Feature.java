package dev.yonder.bench.wide;

import dev.yonder.bench.child.Load;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that Yonder carries.
 *
 * @param unit what a size counts
 * @param remote the load, given a way to connect and a size
 * @param plain the same data in the wire format's own types, if it has a form there
 */
record Feature(
        String name,
        String title,
        String unit,
        List<Integer> sizes,
        BiFunction<Supplier<Caller>, Integer, Load> remote,
        @Nullable IntFunction<Object> plain) {
    private static final List<Integer> BULK = List.of(100, 1000, 10_000, 100_000, 1_000_000);
    private static final List<Integer> ELEMENTS = List.of(10, 100, 1000, 10_000, 100_000);
    private static final List<Integer> HEAVY = List.of(10, 100, 1000, 10_000);

    static final List<Feature> ALL = List.of(
            echo(
                    "ascii",
                    "an ASCII string, there and back",
                    "character",
                    BULK,
                    "echoText",
                    Values::ascii,
                    Values::ascii),
            echo(
                    "unicode",
                    "a non-ASCII string, there and back",
                    "character",
                    BULK,
                    "echoText",
                    Values::unicode,
                    Values::unicode),
            echo("map", "a map, there and back", "entry", ELEMENTS, "echoMap", Values::map, Values::map),
            echo(
                    "nested",
                    "nested records, there and back",
                    "order",
                    HEAVY,
                    "echoOrders",
                    Values::orders,
                    Values::plainOrders),
            echo(
                    "words",
                    "String[], there and back",
                    "string",
                    ELEMENTS,
                    "echoWords",
                    Values::words,
                    n -> List.of(Values.words(n))),
            echo("rows", "double[][16], there and back", "row", HEAVY, "echoRows", Values::rows, Values::plainRows),
            new Feature("copy-back", "an int[] that the callee fills", "element", BULK, Exercises::copyBack, null),
            new Feature(
                    "exception",
                    "an exception from deep in a stack",
                    "frame",
                    List.of(10, 100, 1000),
                    Exercises::exception,
                    null),
            new Feature("iteration", "iterating a live list", "element", ELEMENTS, Exercises::iteration, null),
            new Feature("stream", "filtering and summing a Stream", "element", HEAVY, Exercises::stream, null),
            new Feature(
                    "input",
                    "reading an InputStream by 8 KiB",
                    "byte",
                    List.of(10_000, 100_000, 1_000_000, 10_000_000),
                    Exercises::input,
                    null),
            new Feature("clients", "clients that call at once", "client", List.of(1, 8, 64), Exercises::clients, null));

    static Feature named(String name) {
        return ALL.stream()
                .filter(feature -> feature.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Feature echo(
            String name,
            String title,
            String unit,
            List<Integer> sizes,
            String method,
            IntFunction<Object> value,
            IntFunction<Object> plain) {
        return new Feature(
                name,
                title,
                unit,
                sizes,
                (connect, size) -> Exercises.echo(connect.get(), method, value.apply(size)),
                plain);
    }
}
