package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.wire.Wire;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Classes that are compiled while the test runs: two versions of an API, a plugin, and a named module. */
class CompiledApartTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @RegisterExtension
    final Peers peers = new Peers();

    @TempDir
    Path folder;

    @Test
    void twoVersionsShareWhatBothHave() throws Exception {
        try (URLClassLoader newer = compile("newer", """
                public class Side implements Supplier<Object> {
                    public enum Size { SMALL, HUGE }
                    public record Item(String label, long count, String name) {}
                    public interface Shop {
                        void added();
                        Item item();
                        long count(Item item);
                        Size size();
                    }
                    public Object get() {
                        return new Shop() {
                            public void added() {}
                            public Item item() { return new Item("new", 3, "bolt"); }
                            public long count(Item item) { return item.count(); }
                            public Size size() { return Size.HUGE; }
                        };
                    }
                }""");
                URLClassLoader older = compile("older", """
                public class Side implements Function<Connection, Object> {
                    public enum Size { SMALL }
                    public record Item(String name, int count) {}
                    public interface Shop {
                        Size size();
                        long count(Item item);
                        Item item();
                        String removed();
                        default String title() { return item().name(); }
                    }
                    public Object apply(Connection connection) {
                        Shop shop = connection.root(Shop.class);
                        return Map.<String, Supplier<?>>of("item", shop::item, "title", shop::title, "size", shop::size,
                                "removed", shop::removed, "count", () -> shop.count(new Item("nut", 1)));
                    }
                }""")) {
            Supplier<?> shop = side(newer);
            Function<Connection, Map<String, Supplier<?>>> client = side(older);
            Map<String, Supplier<?>> calls =
                    client.apply(peers.connect(serveAs(newer.loadClass("shop.Side$Shop"), shop.get())));

            assertRefused(calls.get("removed")::get, "has no method String removed()", "another version");
            assertRefused(calls.get("count")::get, "Shop.count", "Item has no label");
            assertRefused(calls.get("size")::get, "Size has no constant HUGE");
            assertThat(calls.get("item").get()).hasToString("Item[name=bolt, count=3]");
            assertThat(calls.get("title").get()).isEqualTo("bolt");
        }
    }

    @Test
    void anExceptionArrivesAsTheClassThatThePluginWhichCalledCanCatch() throws Exception {
        String source = """
                public class Side implements Runnable, Function<Runnable, String> {
                    static class Sold extends IllegalStateException {}
                    public void run() { throw new Sold(); }
                    public String apply(Runnable remote) {
                        try { remote.run(); return "unsold"; } catch (Sold sold) { return "sold"; }
                    }
                }""";
        try (URLClassLoader server = compile("server", source);
                URLClassLoader plugin = compile("plugin", source)) {
            Runnable remote = peers.proxy(Runnable.class, side(server));
            Function<Runnable, String> caller = side(plugin);

            assertThat(caller.apply(remote)).isEqualTo("sold");
            assertThatThrownBy(remote::run)
                    .isExactlyInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("shop.Side$Sold");
        }
    }

    @Test
    void aPluginsLoaderIsCollectedAfterwards() throws Exception {
        WeakReference<?> loader = usePlugin();
        Peers.afterCollection("the loader is gone", () -> loader.refersTo(null));
    }

    private WeakReference<?> usePlugin() throws Exception {
        try (URLClassLoader plugin = compile("plugin", """
                public class Side implements Supplier<String> {
                    public record Item(String name) {}
                    public static class Sold extends RuntimeException {}
                    public interface Listener { void on(Item item); }
                    public static class Shop {
                        public List<Item> items() { return new ArrayList<>(List.of(new Item("bolt"), new Item("nut"))); }
                        public void sell(Item item, Listener listener) { listener.on(item); }
                    }
                    public String get() {
                        try (Server server = Yonder.serve("tcp://127.0.0.1:0", new Shop());
                                Connection connection = Yonder.connect(server.address())) {
                            Shop shop = connection.root(Shop.class);
                            shop.sell(shop.items().iterator().next(), item -> { throw new Sold(); });
                            return "unsold";
                        } catch (Sold sold) {
                            return "sold";
                        }
                    }
                }""")) {
            Supplier<String> side = side(plugin);
            Thread thread = Thread.currentThread();
            ClassLoader outer = thread.getContextClassLoader();
            thread.setContextClassLoader(plugin);
            try {
                assertThat(side.get()).isEqualTo("sold");
            } finally {
                thread.setContextClassLoader(outer);
            }
            return new WeakReference<>(plugin);
        }
    }

    @Test
    void aNamedModuleNeedsOnlyToExportItsPublicTypes() throws Exception {
        String modules = Stream.of(
                        Yonder.class,
                        Wire.class,
                        dev.yonder.agent.Agent.class,
                        org.objectweb.asm.Opcodes.class,
                        org.objectweb.asm.tree.ClassNode.class,
                        org.objectweb.asm.tree.analysis.Analyzer.class,
                        org.objenesis.Objenesis.class,
                        tools.jackson.core.JsonParser.class,
                        org.jspecify.annotations.Nullable.class)
                .map(type -> Path.of(URI.create(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()))
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
        Path descriptor = Files.writeString(
                folder.resolve("module-info.java"), "module shop { requires dev.yonder; exports shop; }");
        Path classes = javac("module", """
                public class Side {
                    public record Item(String name) {}
                    public static class Sold extends RuntimeException {
                        public Sold(String message) { super(message); }
                    }
                    public interface Listener { String on(Item item); }
                    public static class Shop {
                        public String offer(Item item, Listener listener) { return listener.on(item); }
                        public void sell() { throw new Sold("sold"); }
                    }
                    interface Closed { void sell(); }
                    public static void main(String[] arguments) {
                        try (Server server = Yonder.serve("tcp://127.0.0.1:0", new Shop());
                                Connection connection = Yonder.connect(server.address())) {
                            Shop shop = connection.root(Shop.class);
                            System.out.print(Yonder.isProxy(connection.root(Closed.class)) + " ");
                            System.out.print(shop.offer(new Item("bolt"), Item::name));
                            shop.sell();
                        } catch (Sold sold) {
                            System.out.print(" " + sold.getMessage());
                        }
                    }
                }""", "-p", modules, descriptor.toString());
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-p",
                        modules + File.pathSeparator + classes,
                        "--add-modules=org.objectweb.asm.tree.analysis", // Only the packaged jar holds ASM itself.
                        "-m",
                        "shop/shop.Side")
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).isEqualTo("true bolt sold");
        } finally {
            child.destroyForcibly();
        }
    }

    private <T> Server serveAs(Class<T> api, Object service) {
        return peers.add(Yonder.serve(Peers.ANY_PORT, api, api.cast(service)));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Each test knows what it has compiled.
    private static <T> T side(ClassLoader loader) throws ReflectiveOperationException {
        return (T) loader.loadClass("shop.Side").getConstructor().newInstance();
    }

    private URLClassLoader compile(String name, String source) throws IOException {
        return new URLClassLoader(
                new URL[] {javac(name, source, "-cp", CLASS_PATH).toUri().toURL()},
                getClass().getClassLoader());
    }

    private Path javac(String name, String source, String... options) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path file = Files.writeString(
                folder.resolve("Side.java"),
                "package shop; import dev.yonder.*; import dev.yonder.api.*; import java.util.*; import java.util.function.*;"
                        + source);
        String[] arguments = Stream.concat(
                        Stream.of("-proc:none", "-d", classes.toString(), file.toString()), Stream.of(options))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return classes;
    }
}
