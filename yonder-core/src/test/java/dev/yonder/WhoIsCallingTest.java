package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Call;
import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhoIsCallingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    public static final class Vault {
        public String label = "vault";
        private final List<String> items = new ArrayList<>(List.of("gold"));

        public List<String> items() {
            return items;
        }

        public void empty() {
            items.clear();
        }

        public Vault self() {
            return this;
        }
    }

    public interface Safe {
        void empty();

        Safe self();
    }

    private final Vault vault = new Vault();

    private Connection connect(Predicate<Call> allowed) {
        YonderBuilder guarded = Yonder.builder().intercept(call -> {
            if (!allowed.test(call)) {
                throw new RefusedException("not for " + call.connection().peer());
            }
            return null;
        });
        return peers.connect(peers.add(guarded.serve(Peers.ANY_PORT, vault)));
    }

    private Supplier<?> proxy(String address, Supplier<?> service) {
        return peers.connect(peers.add(Yonder.serve(address, Supplier.class, service)))
                .root(Supplier.class);
    }

    @Test
    void serviceCodeSeesItsCallersConnection() {
        List<Connection> seen = new CopyOnWriteArrayList<>();
        var unused = proxy(Peers.ANY_PORT, () -> seen.add(Yonder.caller().orElseThrow()))
                .get();

        assertThat(seen).containsExactly(peers.serverEnd());
        assertThat(seen.get(0).peer()).startsWith("127.0.0.1:");
        assertThat(seen.get(0).peerUser()).isEmpty();
        assertThat(seen.get(0).peerCertificates()).isEmpty();
        assertThat(Yonder.caller()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"unix", "shm"})
    void aLocalCallersUserIsKnown(String scheme, @TempDir Path directory) throws IOException {
        Supplier<?> user = proxy(
                scheme + "://" + directory.resolve("s"), () -> Yonder.caller().flatMap(Connection::peerUser));

        assertThat(user.get()).isEqualTo(Optional.of(Files.getOwner(directory).getName()));
    }

    @Test
    void noWayToAMethodAvoidsAGuard() {
        Connection connection = connect(call -> !call.name().equals("Vault.empty"));
        Safe safe = connection.root(Safe.class);
        Safe hasty = Yonder.oneWay(safe);
        List<Runnable> ways = List.of(
                safe::empty,
                () -> connection.root().call("empty"),
                () -> {
                    hasty.empty();
                    Yonder.flush(hasty);
                },
                () -> Yonder.chain(safe, first -> {
                    first.self().empty();
                    return true;
                }));

        try (Warnings warnings = new Warnings()) {
            for (Runnable way : ways) {
                assertThatThrownBy(way::run)
                        .isInstanceOf(RefusedException.class)
                        .hasMessageContaining("not for 127.0.0.1");
            }
            assertThat(warnings.next()).contains("one-way");
        }
        assertThat(vault.items).containsExactly("gold");
    }

    @Test
    void aGuardIsAskedAboutRootsFieldsAndIteration() {
        List<String> asked = new CopyOnWriteArrayList<>();
        RemoteObject root = connect(
                        call -> asked.add(call.name()) && !call.name().endsWith("@set"))
                .root();

        assertThat(root.get("label")).isEqualTo("vault");
        assertThatThrownBy(() -> root.set("label", "mine"))
                .isInstanceOfSatisfying(
                        RefusedException.class, e -> assertThat(e.mayHaveRun()).isFalse());
        assertThat(((RemoteObject) root.call("items")).as(List.class).iterator().next())
                .isEqualTo("gold");
        assertThat(asked).contains("root", "Vault.@get", "Vault.@set", "List<String>.@iterate");
        assertThat(vault.label).isEqualTo("vault");
    }

    @Test
    void anExceptionThatIsLoggedCannotForgeALine() {
        Supplier<AutoCloseable> services = () -> () -> {
            throw new IllegalStateException("text\nSEVERE: forged", new IOException("\u001b[2J"));
        };
        try (Warnings warnings = new Warnings()) {
            Connection connection =
                    peers.connect(peers.add(Yonder.builder().serveEach(Peers.ANY_PORT, AutoCloseable.class, services)));
            connection.root();
            connection.close();
            String logged = warnings.next();

            assertThat(logged).contains("text\\u000aSEVERE", "Caused by").doesNotContain("\u001b");
            assertThat(logged.lines().skip(1)).allMatch(line -> line.startsWith(" "));
        }
    }
}
