package conformance;

import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what Java code can tell of a value: its class and contents, or for a thing with a lifecycle what it does. */
final class Descriptions {
    private Descriptions() {}

    static String of(Object value) {
        if (value == null) {
            return "null";
        } else if (value.getClass().isArray()) {
            return all(
                    value.getClass().getSimpleName(),
                    IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)));
        } else if (value instanceof List<?> list) {
            return all("List", list.stream());
        } else if (value instanceof Set<?> set) {
            return all("Set", set.stream());
        } else if (value instanceof Map<?, ?> map) {
            return all("Map", map.entrySet().stream());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return all("Entry", Stream.of(entry.getKey(), entry.getValue()));
        } else if (value instanceof Optional<?> optional) {
            return all("Optional", optional.stream());
        } else if (value instanceof Tuple tuple) {
            return all("Tuple", tuple.toList().stream());
        } else if (value instanceof ByteBuffer buffer) {
            return all(
                    "ByteBuffer",
                    IntStream.range(buffer.position(), buffer.limit()).mapToObj(buffer::get));
        } else if (value instanceof CharBuffer buffer) {
            return "CharBuffer " + buffer;
        } else if (value instanceof FloatBuffer buffer) {
            return all(
                    "FloatBuffer",
                    IntStream.range(buffer.position(), buffer.limit()).mapToObj(buffer::get));
        } else if (value instanceof NdArray array) {
            return "NdArray " + array;
        } else if (value instanceof CompletableFuture<?> future) {
            return future.handle((result, failure) -> "future of " + of(failure == null ? result : failure))
                    .join();
        } else if (value instanceof Supplier<?> supplier) {
            return "supplier of " + of(supplier.get());
        } else if (value instanceof Table.Counter counter) {
            return "counter at " + counter.count();
        } else if (value instanceof Table.Holder holder) {
            return all("Holder", Stream.of(holder.name(), holder.source()));
        } else if (value instanceof Table.Twice twice) {
            return all("Twice", Stream.of(twice.one(), twice.one() == twice.other()));
        }
        return value.getClass().getName() + " " + value;
    }

    private static String all(String kind, Stream<?> items) {
        return items.map(Descriptions::of).collect(Collectors.joining(", ", kind + "(", ")"));
    }
}
