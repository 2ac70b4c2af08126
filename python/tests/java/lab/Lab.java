package lab;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What the Python tests spawn. It serves the other classes, and is the Java client of Python's servers. */
public final class Lab {
    /** Java's own view of a Python object. */
    public interface Model {
        float[][] predict(float[][] batch);

        void normalize(double[][] rows);

        int countWords(String text);

        Shop.Item cheapest();

        CompletableFuture<String> later(String text);

        String _secret();
    }

    /** A served shop, and the server's side of its connections. */
    public static final class Site implements AutoCloseable {
        private final Server server;

        Site(Server server) {
            this.server = server;
        }

        public String address() {
            return server.address();
        }

        public long exports() {
            return server.connections().stream()
                    .mapToLong(connection -> connection.statistics().exports())
                    .sum();
        }

        /** The calls that are open on any connection, in either direction. */
        public long openCalls() {
            return server.connections().stream()
                    .map(Connection::statistics)
                    .mapToLong(tables -> tables.pendingCalls() + tables.servedCalls())
                    .sum();
        }

        /** For each connection, how often it has sent and received each object, less the releases. */
        public List<List<Map<Long, Long>>> counts() throws ReflectiveOperationException {
            List<List<Map<Long, Long>>> all = new ArrayList<>();
            for (Connection connection : server.connections()) {
                all.add(List.of(ReferenceCounts.of(connection, "exports"), ReferenceCounts.of(connection, "imports")));
            }
            return List.copyOf(all);
        }

        @Override
        public void close() {
            server.close();
        }
    }

    private final String name;

    public Lab() {
        this("lab", () -> 0);
    }

    public Lab(String name, Supplier<Integer> size) {
        if (size.get() < 0) {
            throw new IllegalArgumentException("negative size");
        }
        this.name = name;
    }

    public String name() {
        return name;
    }

    public Site open(String address, long maxSilenceMillis) {
        return new Site(
                Yonder.builder().maxSilence(Duration.ofMillis(maxSilenceMillis)).serveEach(address, Shop::new));
    }

    public Site openFrugal(long maxElements) {
        return new Site(Yonder.builder().maxElements(maxElements).serve("tcp://127.0.0.1:0", new Shop()));
    }

    public Site openGuarded(String token, Path certificates, Path key) {
        return new Site(
                Yonder.builder().token(token).tlsIdentity(certificates, key).serve("tls://127.0.0.1:0", new Shop()));
    }

    public int countWords(String address, String token) {
        try (Connection connection = Yonder.builder().token(token).connect(address)) {
            return connection.root(Model.class).countWords("a b");
        }
    }

    public Declared declared() {
        return Declared.create();
    }

    public Numbers numbers() {
        return new Numbers();
    }

    public Model model(String address) {
        return Yonder.connect(address).root(Model.class);
    }

    /** Uses a Python model as typed Java code would. */
    public String drive(String address) {
        try (Connection connection = Yonder.connect(address)) {
            Model model = connection.root(Model.class);
            double[][] rows = {{1, 3}, {2, 2}};
            model.normalize(rows);
            return Arrays.deepToString(new Object[] {
                model.predict(new float[][] {{1, 2}, {3, 4}}),
                rows,
                model.countWords("a b c"),
                model.cheapest(),
                model.later("soon").join()
            });
        }
    }

    public void say(String text) {
        System.out.println(text);
    }

    public void halt(int code) {
        Runtime.getRuntime().halt(code);
    }
}
