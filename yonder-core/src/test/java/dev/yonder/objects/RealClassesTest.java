package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.wire.value.Tagged;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.json.JsonMapper;

/** A proxy is of its object's real class. Where it cannot be, nothing that depends on that goes wrong silently. */
class RealClassesTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final Set<String> INITIALIZED = ConcurrentHashMap.newKeySet();

    @RegisterExtension
    final Peers peers = new Peers();

    public interface Outcome {}

    public record Failed(String reason) implements Outcome {}

    record Pending(int days) implements Outcome {}

    public static class Animal {
        public String getName() {
            return "Rex";
        }
    }

    public static class Dog extends Animal implements AutoCloseable {
        public int getTricks() {
            return 3;
        }

        @Override
        public void close() {}
    }

    public static final class Cat extends Animal {
        public int getLives() {
            return 9;
        }
    }

    public static final class Fox extends Animal {}

    public static class Stranger {}

    public static class Bystander {
        static {
            INITIALIZED.add("Bystander");
        }
    }

    public interface Zoo {
        default Outcome pay(boolean fails) {
            return fails ? new Failed("no funds") : new Pending(2);
        }

        default Animal find(String kind) {
            return switch (kind) {
                case "dog" -> new Dog();
                case "cat" -> new Cat();
                default -> new Fox();
            };
        }

        default Object anything() {
            return new Stranger();
        }

        default Map<String, Integer> counts() {
            return new LinkedHashMap<>();
        }

        default Zoo self() {
            return this;
        }
    }

    public static class CityZoo implements Zoo {}

    private Zoo zoo(YonderBuilder options) {
        return peers.proxy(options.token("sixteen characters"), Zoo.class, new CityZoo());
    }

    @Test
    void aPublicRecordIsAValueBehindAnOpenInterface() {
        Outcome outcome = zoo(Yonder.builder()).pay(true);
        assertThat(outcome instanceof Failed).isTrue();
        assertThat(outcome).isEqualTo(new Failed("no funds"));
    }

    @Test
    void anyOtherRecordIsOneOnceItIsAllowedOrTrusted() {
        Zoo zoo = zoo(Yonder.builder());
        assertRefused(
                () -> assertThat(zoo.pay(false) instanceof Pending).isTrue(),
                "RealClassesTest.lambda",
                ".allow(dev.yonder.objects.RealClassesTest.Pending.class)");
        assertThat(zoo(Yonder.builder().allow(Pending.class)).pay(false)).isEqualTo(new Pending(2));
        assertThat(zoo(Yonder.builder().trustPeers()).pay(false)).isEqualTo(new Pending(2));
    }

    @Test
    void anUntrustedProxyIsOfItsRealClassButOnlyDoesWhatWasDeclared() {
        Zoo zoo = zoo(Yonder.builder());
        Dog dog = (Dog) zoo.find("dog");
        assertThat(dog.getName()).isEqualTo("Rex");
        assertRefused(dog::getTricks, "getTricks", ".allow(dev.yonder.objects.RealClassesTest.Dog.class)");
        assertRefused(dog::close, "close", "allow(");
        assertThat(zoo.counts()).isInstanceOf(LinkedHashMap.class);
    }

    @Test
    void jacksonWritesAllOfASubclassOrFails() {
        String local = JSON.writeValueAsString(new Dog());
        assertThat(JSON.writeValueAsString(zoo(Yonder.builder().trustPeers()).find("dog")))
                .isEqualTo(local);
        assertThat(JSON.writeValueAsString(
                        zoo(Yonder.builder().allow(Dog.class)).find("dog")))
                .isEqualTo(local);
        Zoo zoo = zoo(Yonder.builder());
        assertThatThrownBy(() -> JSON.writeValueAsString(zoo.find("dog"))).hasMessageContaining("getTricks");
        Animal cat = zoo.find("cat");
        assertThat(cat.getName()).isEqualTo("Rex");
        assertThatThrownBy(() -> JSON.writeValueAsString(cat)).hasMessageContainingAll("Cat", "final");
    }

    @Test
    void aTestThatWouldBeFalseHasTheCallRefused() {
        Zoo zoo = zoo(Yonder.builder());
        assertRefused(() -> assertThat(zoo.find("fox") instanceof Fox).isTrue(), "Fox", "tests for that", "final");
        assertRefused(
                () -> assertThat(Stranger.class.isInstance(zoo.anything())).isTrue(), "Stranger.class");
        assertThat(zoo(Yonder.builder().allow(Stranger.class)).anything()).isInstanceOf(Stranger.class);
    }

    @Test
    void aChainWaitsForAResultWhoseClassMayBeTested() {
        boolean isDog = Yonder.chain(zoo(Yonder.builder()), zoo -> zoo.find("dog") instanceof Dog);
        assertThat(isDog).isTrue();
    }

    @Test
    void aRootThatReconnectsCannotBeOfAClassThatIsTested() {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Animal.class, new Dog()));
        try (Connection connection = Yonder.builder().reconnect().connect(server.address())) {
            assertRefused(() -> connection.root(Animal.class), "Dog", "tests for that");
        }
    }

    private static class Annex implements Zoo {}

    @Test
    void aServiceIsOfItsPrivateClassIfTheClassAroundThatAsks() {
        assertThat(peers.proxy(Zoo.class, new Annex()) instanceof Annex).isTrue();
    }

    @Test
    void aServiceIsNotOfItsOwnClassUnlessTheProgramAsks() {
        Zoo zoo = zoo(Yonder.builder());
        assertThat(zoo).isNotInstanceOf(CityZoo.class);
        assertThat(zoo.self()).isSameAs(zoo);
    }

    @Test
    void aPeerCannotHaveAClassInitializedByNamingIt() {
        List<Object> received = new CopyOnWriteArrayList<>();
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Sink.class, new Sink() {
            @Override
            public void take(Object anything, Serializable wide, Runnable narrow) {
                Collections.addAll(received, anything, wide, narrow);
            }
        }));
        try (ScriptedPeer peer = ScriptedPeer.clientOf(server)) {
            List<String> shown = List.of("java.io.Serializable", "java.lang.Runnable");
            Map<String, ?> run = Map.of(
                    "name", "run", "declaration", "run()", "parameters", List.of(), "signatures", List.of("run()"));
            Map<String, ?> description = Map.of(
                    "name",
                    "Task",
                    "types",
                    shown,
                    "supertypes",
                    shown,
                    "classes",
                    List.of(RealClassesTest.class.getName() + "$Bystander"),
                    "methods",
                    List.of(run),
                    "fields",
                    List.of());
            peer.notice("type", List.of(1, description));
            Tagged reference = new Tagged("ref", List.of(1, 1));
            peer.call(peer.root(), "take", reference, reference, reference);
        }
        assertThat(received).hasSize(3);
        assertThat(INITIALIZED).isEmpty();
    }

    public interface Sink {
        void take(Object anything, Serializable wide, Runnable narrow);
    }
}
