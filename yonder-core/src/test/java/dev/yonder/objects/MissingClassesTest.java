package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A library whose optional dependency, the classes {@code Extra*}, is missing at one end or at both. */
class MissingClassesTest {
    private static final String SOURCE = """
            package shop;
            import dev.yonder.api.*;
            import java.lang.annotation.*;
            import java.util.*;
            import java.util.function.*;

            public class Side implements Function<Connection, Object> {
                public static class Extra<T> {}
                public static class ExtraError extends RuntimeException {}
                public enum ExtraLevel { LOW }
                public static class Bridge extends Extra<String> {}
                @Retention(RetentionPolicy.RUNTIME) public @interface Mark { ExtraLevel value(); }
                public record Item(String name) { public Item(Extra<?> extra) { this("extra"); } }
                @ByValue public static class Price { private Extra<?> extra; private int cents; }

                public static class One implements IntSupplier { public int getAsInt() { return 1; } }
                public static class Result extends One { public Extra<?> extra() { return null; } }
                public static class Parameter extends One { public void take(Extra<?>[] extras) {} }
                public static class Indirect extends One { public Bridge bridge() { return null; } }
                public static class Inherited extends Result { public int getAsInt() { return super.getAsInt(); } }
                public static class Throws extends One { public int getAsInt() throws ExtraError { return 1; } }
                static class Internal extends RuntimeException {}
                public static class ThrowsInternal extends Result { public int getAsInt() throws Internal { return 1; } }
                public static class Generic extends One { public List<Extra<String>> extras() { return List.of(); } }
                public static class Bound<T extends Comparable<Extra<?>>> extends One { public T top() { return null; } }
                public static class Supertype extends One implements Supplier<List<Extra<?>>> {
                    public List<Extra<?>> get() { return List.of(); }
                }
                public static class Hidden extends One { private Extra<?> extra; private void use(Extra<?> e) {} }
                public static class Constructed extends One {
                    public Constructed() {}
                    public Constructed(Extra<?> extra) {}
                    public Constructed(List<Extra<?>> extras, int count) {}
                }
                @Mark(ExtraLevel.LOW) public static class Annotated extends One {
                    @Mark(ExtraLevel.LOW) public int getAsInt() { return 1; }
                    public void take(@Mark(ExtraLevel.LOW) int number) {}
                }
                public static class Fields { public Extra<?> extra; public List<Extra<?>> extras; public int count = 2; }

                public static class Sold extends RuntimeException {
                    private Extra<?> extra;
                    private int count = 3;
                    public Extra<?> extra() { return extra; }
                    public String getMessage() { return count + " sold"; }
                }
                public interface Store<T> {
                    T first();
                    Price doubled(Price price);
                    Extra<?> extra();
                    List<Extra<?>> extras();
                    @ByValue List<String> names();
                    String join(String... words);
                    void sell();
                    Result result();
                }
                public interface Shop extends Store<Item> {}
                public static class Corner implements Shop {
                    public Price doubled(Price price) { price.cents *= 2; return price; }
                    public Item first() { return new Item("bolt"); }
                    public Extra<?> extra() { return null; }
                    public List<Extra<?>> extras() { return new ArrayList<>(); }
                    public List<String> names() { return new ArrayList<>(List.of("nut")); }
                    public String join(String... words) { return String.join("+", words); }
                    public void sell() { throw new Sold(); }
                    public Result result() { return new Result(); }
                }
                public Object apply(Connection connection) {
                    Shop shop = connection.root(Shop.class);
                    Price price = new Price();
                    price.cents = 4;
                    return Map.<String, Supplier<?>>of(
                            "others", () -> List.of(shop.first().name(), shop.extras().size(), shop.join("a", "b"),
                                    dev.yonder.Yonder.isProxy(shop.names()), shop.result().getAsInt(),
                                    dev.yonder.Yonder.chain(shop, s -> s.result().getAsInt()), shop.doubled(price).cents),
                            "extra", () -> shop.extra() == null,
                            "extra of a class", () -> shop.result().extra() == null,
                            "sell", () -> { shop.sell(); return null; });
                }
            }""";

    @TempDir
    static Path folder;

    private static URLClassLoader whole;
    private static URLClassLoader lacking;

    @RegisterExtension
    final Peers peers = new Peers();

    @BeforeAll
    static void compile() throws IOException {
        Path source = Files.writeString(folder.resolve("Side.java"), SOURCE);
        Path common = folder.resolve("common");
        String[] arguments = {
            "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", common.toString(), source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        Path optional = Files.createDirectories(folder.resolve("optional/shop"));
        for (String name : List.of("Side$Extra.class", "Side$ExtraError.class", "Side$ExtraLevel.class")) {
            Files.move(common.resolve("shop").resolve(name), optional.resolve(name));
        }
        URL commonUrl = common.toUri().toURL();
        lacking = new URLClassLoader(new URL[] {commonUrl});
        whole = new URLClassLoader(
                new URL[] {commonUrl, optional.getParent().toUri().toURL()});
    }

    @AfterAll
    static void close() throws IOException {
        lacking.close();
        whole.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Result",
                "Parameter",
                "Indirect",
                "Inherited",
                "Throws",
                "ThrowsInternal",
                "Generic",
                "Bound",
                "Supertype",
                "Hidden",
                "Annotated"
            })
    void theOtherMethodsWorkByNameAndThroughAClassProxy(String name) throws Exception {
        Object served = make(lacking, "Side$" + name);
        Connection connection = peers.connect(peers.serve(served));

        assertThat(connection.root().call("getAsInt")).isEqualTo(1);
        assertThat(((IntSupplier) connection.root(served.getClass())).getAsInt())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true"})
    void onlyTheMethodThatNamesTheClassFails(boolean serverLacks, boolean clientLacks) throws Exception {
        ClassLoader client = clientLacks ? lacking : whole;
        Connection connection = peers.connect(peers.serve(make(serverLacks ? lacking : whole, "Side$Corner")));
        @SuppressWarnings("unchecked")
        var calls = ((Function<Connection, Map<String, Supplier<?>>>) make(client, "Side")).apply(connection);

        assertThat(calls.get("others").get()).isEqualTo(List.of("bolt", 0, "a+b", false, 1, 1, 8));
        assertRefused(calls.get("extra")::get, ".extra", "shop.Side$Extra", "class path");
        assertRefused(calls.get("extra of a class")::get, ".extra", "shop.Side$Extra", "class path");
        Throwable sold = catchThrowable(calls.get("sell")::get);
        assertThat(sold).isExactlyInstanceOf(client.loadClass("shop.Side$Sold")).hasMessage("3 sold");
        assertThat(sold.getSuppressed()[0]).hasMessageContainingAll("field extra", "shop.Side$Extra");
    }

    @Test
    void onlyTheFieldThatNamesTheClassFails() throws Exception {
        RemoteObject fields =
                peers.connect(peers.serve(make(lacking, "Side$Fields"))).root();
        fields.set("count", 5);

        assertThat(fields.get("count")).isEqualTo(5);
        assertThat(fields.get("extras")).isNull();
        assertRefused(() -> fields.get("extra"), "Fields.extra", "shop.Side$Extra");
    }

    @Test
    void theMemberIsStillDescribed() throws Exception {
        RemoteObject result =
                peers.connect(peers.serve(make(lacking, "Side$Result"))).root();

        assertThat(result.members()).extracting(Member::name).contains("extra", "getAsInt");
    }

    @Test
    void aWorkerUsesTheConstructorsThatAreLeft() {
        try (var worker = Yonder.worker()
                .classPath(folder.resolve("common"))
                .spawnAs(IntSupplier.class, "shop.Side$Constructed", List.of(), 1)) {
            assertThat(worker.proxy().getAsInt()).isEqualTo(1);
        }
    }

    @Test
    void theProgramStillFindsThatTheClassIsMissing() throws Exception {
        assertThat(peers.connect(peers.serve(make(lacking, "Side$Result")))
                        .root()
                        .call("getAsInt"))
                .isEqualTo(1);

        assertThat(catchThrowable(() -> Class.forName("shop.Side$Extra", false, lacking)))
                .isInstanceOf(ClassNotFoundException.class);
    }

    private static Object make(ClassLoader loader, String name) throws ReflectiveOperationException {
        return loader.loadClass("shop." + name).getConstructor().newInstance();
    }
}
