package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.ByValue;
import dev.yonder.api.Connection;
import dev.yonder.api.Member;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import java.io.Closeable;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TrustTest {
    private static final String TOKEN = "a token for these tests";
    private static final Set<String> INITIALIZED = ConcurrentHashMap.newKeySet();

    @RegisterExtension
    final Peers peers = new Peers();

    public interface Shape {
        double area();

        Shape scaled(double factor);
    }

    public static class Circle implements Shape, Comparable<Circle> {
        public static final String KIND = "round";
        public static int made;

        private final double radius;

        public Circle() {
            this(1);
        }

        public Circle(double radius) {
            this.radius = radius;
        }

        public Circle(String text, int... factors) {
            this(Double.parseDouble(text) * factors.length);
        }

        public static Circle unit() {
            return new Circle();
        }

        public static String nameOf(Class<?> type) {
            return type.getName();
        }

        public double radius() {
            return radius;
        }

        @Override
        public double area() {
            return 3 * radius() * radius();
        }

        @Override
        public Circle scaled(double factor) {
            return new Circle(radius() * factor);
        }

        @Override
        public int compareTo(Circle other) {
            return Double.compare(radius(), other.radius());
        }
    }

    public static final class Ring extends Circle implements IntSupplier {
        public int holes = 1;

        @Override
        public int getAsInt() {
            return holes;
        }
    }

    public record Dot(double area) implements Shape {
        @Override
        public Shape scaled(double factor) {
            return this;
        }
    }

    /** Its override narrows the result to a record, which crosses as a reference where the interface is declared. */
    public static class Shrinking implements Shape {
        @Override
        public double area() {
            return 1;
        }

        @Override
        public Dot scaled(double factor) {
            return new Dot(factor);
        }
    }

    /** A subclass could not pass the final method on, and would run it on the holder's thread. */
    public static class Whereabouts implements Supplier<String> {
        @Override
        public final String get() {
            return Yonder.caller().isPresent() ? "at the owner" : "at the holder";
        }
    }

    public static class Copying implements Supplier<List<String>> {
        private final List<String> names = new ArrayList<>();

        @ByValue
        @Override
        public List<String> get() {
            return names;
        }
    }

    public static class Quiet implements Closeable {
        @Override
        public void close() {}
    }

    public static class Broken {
        public static int size = Integer.parseInt("none");

        private Broken() {}
    }

    public static class Secret {
        public static int count;

        static {
            INITIALIZED.add("Secret");
        }

        public static void run() {}
    }

    public static class Trouble extends RuntimeException {
        private final Circle circle = new Circle(4);

        public Circle circle() {
            return circle;
        }
    }

    private static YonderBuilder trusting() {
        return Yonder.builder().token(TOKEN).trustPeers();
    }

    private Connection connect(YonderBuilder server, YonderBuilder client) {
        return peers.add(client.connect(
                peers.add(server.serve(Peers.ANY_PORT, Shape.class, new Ring())).address()));
    }

    @SuppressWarnings("unchecked") // The test names the type arguments.
    private <T> T proxy(Class<? super T> type, T service) {
        return (T) peers.proxy(trusting(), (Class<Object>) type, service);
    }

    @Test
    void needsProofOfWhoThePeerIsEvenOnLoopback() {
        YonderBuilder unguarded = Yonder.builder().trustPeers().allowAnyoneOnTheNetwork();
        assertThatThrownBy(() -> unguarded.serve(Peers.ANY_PORT, new Circle()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("trustPeers()", "token");
        Server server = peers.serve(new Circle());
        assertThatThrownBy(() -> unguarded.connect(server.address()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("trustPeers()", "token");
        assertThat(server.connections()).isEmpty();
    }

    @Test
    void callsConstructorsAndStaticMembers() {
        Connection connection = connect(trusting(), Yonder.builder().token(TOKEN));
        RemoteObject circle = connection.type("dev.yonder.objects.TrustTest.Circle");

        assertThat(((RemoteObject) circle.call("new")).call("radius")).isEqualTo(1.0);
        assertThat(((RemoteObject) circle.call("new", 2)).call("radius")).isEqualTo(2.0);
        assertThat(((RemoteObject) circle.call("new", "2", 7, 8, 9)).call("radius"))
                .isEqualTo(6.0);
        assertThat(((RemoteObject) circle.call("unit")).as(Shape.class).area()).isEqualTo(3.0);
        assertThatThrownBy(() -> circle.call("new", "wide")).isInstanceOf(NumberFormatException.class);
        assertThat(circle.get("KIND")).isEqualTo("round");
        circle.set("made", 41);
        assertThat(Circle.made).isEqualTo(41);
        assertRefused(() -> circle.set("KIND", "square"), "final");
        assertRefused(() -> circle.call("radius"), "Circle has no method radius");
        assertThat(circle.members())
                .extracting(Member::declaration)
                .contains("Circle new()", "Circle unit()", "final String KIND");

        assertThat(connection.type(Ring.class.getName()).call("nameOf", circle)).isEqualTo(Circle.class.getName());
        assertThat(circle.call("nameOf", ProcessBuilder.class)).isEqualTo("java.lang.ProcessBuilder");
        assertRefused(() -> connection.type("no.Such"), "no class no.Such", "class path");
    }

    @Test
    void usesTheClassesOfTheJdk() {
        Connection connection = connect(trusting(), trusting());
        RemoteObject list =
                (RemoteObject) connection.type("java.util.ArrayList").call("new", List.of("b", "a"));
        list.call("trimToSize");
        connection.type("java.util.Collections").call("sort", list);
        assertThat(list.toString()).isEqualTo("[a, b]");
        assertThat(connection.type("java.lang.Math").call("max", 1, 2L)).isEqualTo(2L);
        assertThat(connection.type("java.lang.String").call("format", "%s-%d", "a", 1))
                .isEqualTo("a-1");
        assertThat(connection.type("java.util.List").call("of", 1, 2)).isEqualTo(List.of(1, 2));
        assertThat(connection.type("java.time.DayOfWeek").get("MONDAY")).isEqualTo(DayOfWeek.MONDAY);
        assertRefused(() -> connection.type("java.util.AbstractList").call("new"), "has no method new");

        RemoteObject runtime =
                (RemoteObject) connection.type("java.lang.Runtime").call("getRuntime");
        assertThat(runtime.call("maxMemory")).isEqualTo(Runtime.getRuntime().maxMemory());
    }

    @Test
    void aFailingInitializerThrowsAsItDoesLocally() {
        RemoteObject broken = connect(trusting(), trusting()).type(Broken.class.getName());
        assertThatThrownBy(() -> broken.get("size"))
                .isInstanceOf(ExceptionInInitializerError.class)
                .hasCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void showsEveryPublicMemberOfTheRealClass() {
        RemoteObject ring = connect(trusting(), trusting()).root();
        ring.set("holes", 3);
        assertThat(ring.call("getAsInt")).isEqualTo(3);
        assertThat(ring.call("compareTo", ring)).isEqualTo(0);

        // The class of this list is closed, so it is reached through its interfaces.
        Iterable<String> closed = Collections.synchronizedList(new ArrayList<>());
        assertThat(Yonder.dynamic(proxy(Iterable.class, closed)).call("add", "a"))
                .isEqualTo(true);
        assertThat(closed).containsExactly("a");
    }

    @Test
    void anOverrideOfAGenericMethodIsNoOverload() {
        RemoteObject circle = Yonder.dynamic(this.<Comparable<Circle>>proxy(Comparable.class, new Circle()));
        assertThat(circle.members()).filteredOn("name", "compareTo").hasSize(1);
        assertThat(circle.call("compareTo", circle.call("scaled", 2))).isEqualTo(-1);
    }

    @Test
    void aProxyIsOfTheNearestClassThatCanBeExtended() {
        Shape ring = proxy(Shape.class, new Ring());
        assertThat(((Circle) ring).radius()).isEqualTo(1);
        assertThat(((IntSupplier) ring).getAsInt()).isEqualTo(1);
        assertThat(((Circle) ring.scaled(2)).compareTo((Circle) ring)).isEqualTo(1);

        Supplier<Object> anything = this.<Supplier<Object>>proxy(Supplier.class, () -> new Circle(5));
        assertThat(((Circle) anything.get()).radius()).isEqualTo(5);

        Queue<String> list = this.<Queue<String>>proxy(Queue.class, new ArrayDeque<>(List.of("a", "b")));
        assertThat(((Deque<?>) list).pollLast()).isEqualTo("b");
        assertThat(list).containsExactly("a");
    }

    @Test
    void theRealClassNeverChangesWhatADeclaredMethodDoes() {
        assertThat(this.<Shape>proxy(Shape.class, new Shrinking()).scaled(7).area())
                .isEqualTo(7);
        assertThat(this.<Supplier<String>>proxy(Supplier.class, new Whereabouts())
                        .get())
                .isEqualTo("at the owner");

        Copying copying = new Copying();
        this.<Supplier<List<String>>>proxy(Supplier.class, copying).get().add("a");
        assertThat(copying.names).containsExactly("a");
    }

    @Test
    void aLostConnectionThrowsWhatTheDeclaredMethodDeclares() {
        Closeable quiet = this.<Closeable>proxy(Closeable.class, new Quiet());
        assertThat(quiet).isInstanceOf(Quiet.class);
        peers.clientEnd().close();
        assertThatThrownBy(quiet::close).isInstanceOf(IOException.class);
    }

    @Test
    void theFieldsOfAnExceptionTakeAnyType() {
        Runnable failing = this.<Runnable>proxy(Runnable.class, () -> {
            throw new Trouble();
        });
        assertThatThrownBy(failing::run)
                .isInstanceOfSatisfying(
                        Trouble.class,
                        trouble -> assertThat(trouble.circle().radius()).isEqualTo(4));
    }

    @Test
    void interceptorsSeeAndRefuseTheseCalls() {
        List<String> seen = new CopyOnWriteArrayList<>();
        YonderBuilder server = trusting().intercept(call -> {
            seen.add(call.name());
            if (call.name().equals("Circle.unit")) {
                throw new RefusedException("not that one");
            }
            return null;
        });
        RemoteObject circle = connect(server, trusting()).type(Circle.class.getName());
        circle.call("new");
        circle.get("KIND");
        assertRefused(() -> circle.call("unit"), "not that one");
        assertThat(seen).containsExactly("type", "Circle.new", "Circle.@get", "Circle.unit");
    }

    @Test
    void eachEndDecidesForItself() {
        Connection connection = connect(Yonder.builder().token(TOKEN), trusting());
        assertRefused(() -> connection.type(Secret.class.getName()), "allow", "trustPeers()");
        assertRefused(() -> connection.root().call("radius"), "allow", "trustPeers()");
        assertRefused(((Circle) connection.root(Shape.class))::radius, "allow", "trustPeers()");
        assertThat(peers.serverEnd().type("java.lang.Math").call("abs", -1)).isEqualTo(1);
    }

    @Test
    void aPeerCannotClaimTrust() {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Shape.class, new Ring()));
        try (ScriptedPeer peer = ScriptedPeer.dial(server)) {
            Map<String, ?> claims = Map.of("version", 2, "trusted", true, "trustPeers", true, "worker", true);
            peer.hello(Map.of("version", 2, "yonder", claims)).value();
            long root = peer.root();
            String secret = Secret.class.getName();
            for (long request : List.of(
                    peer.request("", "type", secret),
                    peer.request("", "task", List.of(secret, "run")),
                    peer.request(root, "new"),
                    peer.request(root, "unit"),
                    peer.request(root, "radius"),
                    peer.request(root, "@get", "KIND"),
                    peer.request(root, "@set", "holes", 2),
                    peer.request(secret, "run"))) {
                assertThat(peer.replyTo(request).failure()).containsAnyOf("trustPeers()", "never sent");
            }
        }
        assertThat(INITIALIZED).isEmpty();
    }
}
