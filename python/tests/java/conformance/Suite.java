package conformance;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletionException;

/** The Java half of test_conformance.py: it serves the {@link Table}, and calls a table in each way that Java has. */
public final class Suite implements AutoCloseable {
    public enum Kind {
        PLAIN,
        ASYNC,
        ONE_WAY,
        CHAINED,
        DYNAMIC,
        CALLBACK
    }

    public record Row(String name, String inPython, String refused) {}

    /** Describes what came back, what the caller's own value is afterwards, and what the callee has. */
    public record Outcome(String result, String argument, String seen) {}

    private static final Table LOCAL = new Table() {};

    private final Server server = builder().serve("tcp://127.0.0.1:0", Table.class, LOCAL);

    public String address() {
        return server.address();
    }

    public List<Kind> kinds() {
        return List.of(Kind.values());
    }

    public List<Row> rows() {
        return Arrays.stream(Table.class.getMethods())
                .map(method -> {
                    Table.Row row = method.getAnnotation(Table.Row.class);
                    return new Row(method.getName(), row.inPython(), row.refused());
                })
                .sorted(Comparator.comparing(Row::name))
                .toList();
    }

    /** The oracle: a plain call with no Yonder in it. */
    public Outcome runLocally(String row) throws ReflectiveOperationException {
        return run(LOCAL, row, Kind.PLAIN);
    }

    public Outcome run(String address, String row, Kind kind) throws ReflectiveOperationException {
        try (Connection connection = builder().connect(address)) {
            return run(connection.root(Table.class), row, kind);
        }
    }

    /** Writes two bytes of a large array. */
    public void writeRangeOneWay(DataOutput output) throws IOException {
        byte[] large = new byte[1 << 20];
        large[1000] = 7;
        DataOutput hasty = Yonder.oneWay(output);
        hasty.write(large, 999, 2);
        Yonder.flush(hasty);
    }

    @Override
    public void close() {
        server.close();
    }

    private static YonderBuilder builder() {
        return Yonder.builder()
                .callTimeout(Duration.ofSeconds(20))
                .adapt(Table.Isbn.class, String.class, Table.Isbn::toString, Table.Isbn::new);
    }

    private static Outcome run(Table table, String row, Kind kind) throws ReflectiveOperationException {
        Mirror<Object> source = mirror(LOCAL, row);
        Mirror<Object> callee = mirror(table, row);
        Object value = source.kept();
        callee.clear();
        try {
            Object result = call(callee, kind, value);
            source.finish();
            return new Outcome(Descriptions.of(result), Descriptions.of(value), callee.seen());
        } catch (RuntimeException e) {
            Throwable thrown = e instanceof CompletionException ? e.getCause() : e;
            if (thrown instanceof IllegalArgumentException
                    && thrown.getMessage().endsWith("boom")) {
                return new Outcome("boom", "", "");
            } else if (thrown instanceof RefusedException) {
                return new Outcome("refused: " + thrown.getMessage(), "", "");
            }
            throw e;
        }
    }

    private static Object call(Mirror<Object> callee, Kind kind, Object value) {
        return switch (kind) {
            case PLAIN -> callee.echo(value);
            case ASYNC -> callee.echoLater(value).join();
            case ONE_WAY -> {
                Mirror<Object> hasty = Yonder.oneWay(callee);
                hasty.clear();
                hasty.clear();
                hasty.keepLast("ab", 0, value);
                Yonder.flush(hasty);
                yield callee.kept();
            }
            case CHAINED ->
                Yonder.chain(callee, start -> {
                    start.self().keep(value);
                    return start.self().kept();
                });
            case DYNAMIC -> {
                RemoteObject dynamic = Yonder.dynamic(callee);
                dynamic.call("keep", dynamic.call("same", value));
                yield callee.kept();
            }
            case CALLBACK -> callee.echoThrough(same -> same, value);
        };
    }

    @SuppressWarnings("unchecked") // Each mirror is only given the sample of its own row.
    private static Mirror<Object> mirror(Table table, String row) throws ReflectiveOperationException {
        return (Mirror<Object>) Table.class.getMethod(row).invoke(table);
    }
}
