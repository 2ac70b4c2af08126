package dev.yonder.examples;

import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentCodec;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.Wire;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.core.json.JsonFactory;

/**
 * Compares the hand-written document formats with Jackson. The cases take turns, and each figure is the median of the
 * thread's CPU time. With the argument {@code ours} or {@code jackson}, it times the first JSON of a new JVM instead.
 */
final class DocumentBenchmark {
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    private static final int ROUNDS = 61;

    /** Keeps the JIT compiler from removing the work. */
    static volatile Object sink;

    private DocumentBenchmark() {}

    public static void main(String[] args) {
        List<Object> call = list(1234L, 1L, "add", list(1L, 2L), new LinkedHashMap<>());
        if (args.length > 0) {
            long start = CLOCK.getCurrentThreadCpuTime();
            sink = args[0].equals("ours") ? Wire.loads(Wire.dumps(call)) : throughJackson(call);
            System.out.printf("%.1f ms%n", (CLOCK.getCurrentThreadCpuTime() - start) / 1e6);
            return;
        }
        List<Object> records = new ArrayList<>();
        for (long i = 0; i < 200; i++) {
            Map<String, Object> item = new LinkedHashMap<>();
            item.put("id", 100_000 + i);
            item.put("name", "item number " + i);
            item.put("price", i * 1.25 + 0.99);
            item.put("inStock", i % 2 == 0);
            item.put("tags", list("red", "large"));
            records.add(item);
        }
        compare(cases(call), 20_000, "small call");
        compare(cases(list(1234L, 0L, records)), 100, "200 records");
    }

    private static List<Object> list(Object... items) {
        return new ArrayList<>(List.of(items));
    }

    private static Object throughJackson(Object value) {
        Dialect dialect = Dialect.UNIENV.withDocuments(DocumentFormat.of("text", new JacksonCodec(new JsonFactory())));
        return Wire.loads(Wire.dumps(value, dialect), dialect);
    }

    private static Map<String, Supplier<Object>> cases(Object value) {
        Map<String, Supplier<Object>> cases = new LinkedHashMap<>();
        ByteBuffer json = Wire.encode(value).document();
        cases.put("write JSON, ours", () -> Wire.dumps(value));
        cases.put("read JSON, ours", () -> Wire.parse(json));
        addAlone(cases, "JSON, Jackson alone", new JacksonCodec(new JsonFactory()), value);
        for (DocumentFormat format : List.of(DocumentFormat.BINARY, JacksonCodec.CBOR)) {
            Dialect dialect = Dialect.UNIENV.withDocuments(format);
            byte[] frame = Wire.dumps(value, dialect);
            cases.put("write " + format + " (" + frame.length + " bytes)", () -> Wire.dumps(value, dialect));
            cases.put("read " + format, () -> Wire.loads(frame, dialect));
        }
        addAlone(cases, "cbor, Jackson alone", new JacksonCodec(JacksonCodec.cborFactory()), value);
        return cases;
    }

    /** Without frames and tags, these cases show the least that using the library could cost. */
    private static void addAlone(Map<String, Supplier<Object>> cases, String name, DocumentCodec codec, Object value) {
        byte[] document = codec.encode(value);
        cases.put("write " + name, () -> codec.encode(value));
        cases.put("read " + name, () -> codec.decode(ByteBuffer.wrap(document), Dialect.UNIENV));
    }

    private static void compare(Map<String, Supplier<Object>> cases, int repeats, String message) {
        Map<String, long[]> times = new LinkedHashMap<>();
        for (int round = -ROUNDS; round < ROUNDS; round++) {
            for (var entry : cases.entrySet()) {
                Supplier<Object> work = entry.getValue();
                long start = CLOCK.getCurrentThreadCpuTime();
                for (int i = 0; i < repeats; i++) {
                    sink = work.get();
                }
                // The rounds below zero warm up, and the first real one overwrites them.
                times.computeIfAbsent(entry.getKey(), name -> new long[ROUNDS])[Math.max(round, 0)] =
                        (CLOCK.getCurrentThreadCpuTime() - start) / repeats;
            }
        }
        times.forEach((name, nanos) -> {
            Arrays.sort(nanos);
            System.out.printf("%-12s %-30s %,9d ns%n", message, name, nanos[ROUNDS / 2]);
        });
    }
}
