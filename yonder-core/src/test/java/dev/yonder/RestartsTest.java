package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Servers that are not up yet, that go and come back, and programs that end. */
class RestartsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private String address;

    interface Shop {
        String name();

        Runnable ticket();

        boolean redeem(Runnable ticket);

        String hold(String name);
    }

    static final class Branch implements Shop {
        final Clerk clerk = new Clerk();
        private final Runnable ticket = () -> clerk.note("ticket");
        private final String name;

        Branch(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Runnable ticket() {
            return ticket;
        }

        @Override
        public boolean redeem(Runnable shown) {
            return ticket.equals(shown);
        }

        @Override
        public String hold(String held) {
            return clerk.hold(held);
        }
    }

    @BeforeEach
    void chooseAddress(@TempDir Path directory) {
        address = "unix://" + directory.resolve("shop");
    }

    private Server open(YonderBuilder options, Branch branch) {
        return peers.add(options.serve(address, Shop.class, branch));
    }

    private Server open(String name) {
        return open(Yonder.builder(), new Branch(name));
    }

    private Connection reconnecting(YonderBuilder options) {
        return peers.add(options.reconnect().connect(address));
    }

    private void stop(Server server) {
        server.close();
        Peers.eventually("the client has noticed", () -> {
            try {
                return peers.clientEnd().ping().isNegative();
            } catch (NotRunException down) {
                return true;
            } catch (MayHaveRunException going) {
                return false;
            }
        });
    }

    @Test
    void aClientWaitsForAServerThatIsStarting() throws IOException {
        CompletableFuture<Connection> client;
        try (ServerSocketChannel notReady = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            notReady.bind(UnixDomainSocketAddress.of(address.substring("unix://".length())));
            client = Peers.inThread(
                    () -> Yonder.builder().waitForServer(Duration.ofMinutes(1)).connect(address));
            notReady.accept().close();
        }
        open("late");

        assertThat(peers.add(client.join()).root(Shop.class).name()).isEqualTo("late");
    }

    @Test
    void waitingEndsAtItsLimitOrAtARefusal() {
        assertThatThrownBy(() ->
                        Yonder.builder().waitForServer(Duration.ofMillis(30)).connect(address))
                .isInstanceOf(NotRunException.class)
                .hasMessageContainingAll(address, "waitForServer (30 ms)");
        open(Yonder.builder().token("x".repeat(16)), new Branch("guarded"));
        assertThatThrownBy(() ->
                        Yonder.builder().waitForServer(Duration.ofHours(1)).connect(address))
                .isInstanceOf(RefusedException.class);
    }

    @Test
    void theRootComesBackAndOtherProxiesAreStale() {
        Server first = open("first");
        CompletableFuture<String> heard = new CompletableFuture<>();
        Connection connection = peers.add(Yonder.builder()
                .reconnect(again -> heard.complete(again.root(Shop.class).name()))
                .connect(address));
        Shop shop = connection.root(Shop.class);
        Shop limited = Yonder.withTimeout(shop, Duration.ofMinutes(1));
        RemoteObject byName = connection.root();
        Set<Shop> shops = new HashSet<>(Set.of(shop));
        Runnable ticket = shop.ticket();

        stop(first);
        var waiting = Peers.inThread(shop::name);
        open("second");

        assertThat(List.of(
                        waiting.join(),
                        heard.join(),
                        limited.name(),
                        byName.call("name"),
                        Yonder.chain(shop, Shop::name)))
                .containsOnly("second");
        assertThat(shops.contains(limited)).isTrue();
        assertThatThrownBy(ticket::run).isInstanceOf(NotRunException.class).hasMessageContaining("stale");
        assertThatThrownBy(() -> shop.redeem(ticket))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("stale");
        assertThat(shop.redeem(shop.ticket())).isTrue();
    }

    @Test
    void aCallThatIsCutOffIsNotRepeated() {
        Branch branch = new Branch("both");
        Server first = open(Yonder.builder().closeGrace(Duration.ZERO), branch);
        Shop shop = reconnecting(Yonder.builder()).root(Shop.class);
        var cut = Peers.inThread(() -> shop.hold("once"));
        branch.clerk.await("once");

        stop(first);
        open(Yonder.builder(), branch);
        branch.clerk.release("once");

        assertThatThrownBy(cut::join).hasCauseInstanceOf(MayHaveRunException.class);
        assertThat(shop.name()).isEqualTo("both");
        assertThat(branch.clerk.log).containsExactly("once");
    }

    @Test
    void newCallsMoveOnWhileTheOldServerDrains() {
        Branch old = new Branch("old");
        Server first = open(Yonder.builder().closeGrace(Duration.ofMinutes(1)), old);
        CompletableFuture<Connection> moved = new CompletableFuture<>();
        Shop shop = peers.add(Yonder.builder().reconnect(moved::complete).connect(address))
                .root(Shop.class);
        var running = Peers.inThread(() -> shop.hold("slow"));
        old.clerk.await("slow");

        var closed = CompletableFuture.runAsync(first::close, body -> new Thread(body).start());
        Peers.eventually("the address is free", () -> !Files.exists(Path.of(address.substring("unix://".length()))));
        open("new");
        moved.join();

        assertThat(shop.name()).isEqualTo("new");
        old.clerk.release("slow");
        assertThat(running.join()).isEqualTo("slow");
        closed.join();
    }

    @Test
    void aCallThatFindsNoServerNeverRan() {
        Server server = open("only");
        Connection connection = reconnecting(Yonder.builder().waitForServer(Duration.ofMillis(50)));
        Shop shop = connection.root(Shop.class);
        stop(server);

        assertThatThrownBy(shop::name)
                .isInstanceOf(NotRunException.class)
                .hasMessageContaining("not back within 50 ms");
        assertThatThrownBy(() -> Yonder.within(Duration.ofMillis(1), shop::name))
                .isInstanceOfSatisfying(
                        TimedOutException.class, e -> assertThat(e.mayHaveRun()).isFalse());
        assertThat(shop.toString()).contains("Shop");
        connection.close();
        assertThatThrownBy(shop::name).isInstanceOf(NotRunException.class).hasMessageContaining("closed here");
        assertThat(connection.isOpen()).isFalse();
    }

    @Test
    void aPingDoesNotWaitForTheService() {
        Branch branch = new Branch("busy");
        Connection connection = peers.connect(open(Yonder.builder(), branch));
        var held = Peers.inThread(() -> connection.root(Shop.class).hold("guard"));
        branch.clerk.await("guard");

        assertThat(connection.ping()).isPositive();
        branch.clerk.release("guard");
        held.join();
    }

    @Test
    void aServerStaysUpAfterItsMainAndAForgottenClientDoesNot() throws Exception {
        try (OtherJvm server = new OtherJvm(Desk.class, Clerk.class)) {
            String served = server.address();
            Process client = OtherJvm.start(List.of(), Forgetful.class, served);
            try {
                assertThat(client.waitFor(30, TimeUnit.SECONDS)).isTrue();
                assertThat(client.inputReader().readLine()).isEqualTo("42");
            } finally {
                client.destroyForcibly();
            }
            assertThat(peers.add(Yonder.connect(served)).root(Desk.class).add(1, 2))
                    .isEqualTo(3);
        }
    }

    /** Leaves two connections open, with an export and a pending call. */
    static final class Forgetful {
        private Forgetful() {}

        public static void main(String[] addresses) {
            var unused = Yonder.connect(addresses[0]).root(Desk.class).later("never");
            System.out.println(Yonder.builder()
                    .reconnect()
                    .connect(addresses[0])
                    .root(Desk.class)
                    .apply(x -> 2 * x, 21));
        }
    }
}
