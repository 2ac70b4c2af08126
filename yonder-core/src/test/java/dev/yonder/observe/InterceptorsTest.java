package dev.yonder.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Warnings;
import dev.yonder.Yonder;
import dev.yonder.api.Call;
import dev.yonder.api.Interceptor;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InterceptorsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Shop real = new Shop();
    private final Diary atClient = new Diary();
    private final Diary atServer = new Diary();

    /** Notes each call when it ends. */
    private static final class Diary implements Interceptor {
        final List<String> entries = new CopyOnWriteArrayList<>();

        @Override
        public Listener onCall(Call call) {
            return call.name().equals("root")
                    ? null
                    : failure -> entries.add((call.isIncoming() ? "in " : "out ") + call.kind() + " " + call.name()
                            + (failure == null ? "" : " " + failure.getClass().getSimpleName()));
        }

        void holds(String... expected) {
            Peers.eventually("the calls have ended", () -> entries.size() >= expected.length);
            assertThat(entries).containsExactlyInAnyOrder(expected);
        }
    }

    @Test
    void bothEndsSeeACallAndItsCallback() {
        assertThat(shop().ask(() -> "yes")).isEqualTo("yes");

        atClient.holds("out BLOCKING Shop.ask", "in BLOCKING Supplier.get");
        atServer.holds("in BLOCKING Shop.ask", "out BLOCKING Supplier.get");
    }

    @Test
    void bothEndsSeeAFailureWhoseTraceIsAsWithoutThem() {
        Shop shop = shop();

        assertThatIllegalStateException()
                .isThrownBy(() -> shop.fail("no"))
                .satisfies(thrown -> assertThat(thrown.getStackTrace())
                        .extracting(StackTraceElement::getClassName)
                        .doesNotContain(Watch.class.getName()));

        atClient.holds("out BLOCKING Shop.fail IllegalStateException");
        atServer.holds("in BLOCKING Shop.fail IllegalStateException");
    }

    @Test
    void anAsynchronousCallEndsWithItsFuture() {
        Shop shop = shop();
        CompletableFuture<String> order = shop.order();
        shop.user();
        atClient.holds("out BLOCKING Shop.user");
        atServer.holds("in BLOCKING Shop.user");

        real.delivery.complete("bolts");

        assertThat(order.join()).isEqualTo("bolts");
        atClient.holds("out BLOCKING Shop.user", "out ASYNC Shop.order");
        atServer.holds("in BLOCKING Shop.user", "in ASYNC Shop.order");
    }

    @Test
    void aCancelledCallEndsAtBothEnds() {
        Shop shop = shop();
        CompletableFuture<String> order = shop.order();
        shop.user();

        order.cancel(true);

        atClient.holds("out BLOCKING Shop.user", "out ASYNC Shop.order CancellationException");
        Peers.eventually("the served call has ended", () -> atServer.entries.size() == 2);
        assertThat(atServer.entries).anyMatch(entry -> entry.matches("in ASYNC Shop.order \\w+Exception"));
    }

    @Test
    void aCallThatTimesOutEnds() {
        assertThatThrownBy(Yonder.withTimeout(shop(), Duration.ofMillis(1)).order()::join)
                .hasCauseInstanceOf(TimedOutException.class);

        atClient.holds("out ASYNC Shop.order TimedOutException");
    }

    @Test
    void eachOneWayCallIsSeenByItself() {
        Shop hasty = Yonder.oneWay(shop());
        hasty.visit();
        hasty.visit();
        hasty.visit();
        Yonder.flush(hasty);

        atClient.holds("out ONE_WAY Shop.visit", "out ONE_WAY Shop.visit", "out ONE_WAY Shop.visit");
        atServer.holds("in ONE_WAY Shop.visit", "in ONE_WAY Shop.visit", "in ONE_WAY Shop.visit");
    }

    @Test
    void aChainIsOneCallForItsCallerAndEachStepForTheServer() {
        Shop shop = shop();

        assertThatIllegalStateException()
                .isThrownBy(() -> Yonder.chain(shop, s -> s.branch().fail("no")));

        atClient.holds("out CHAIN a chain from Shop.branch IllegalStateException");
        atServer.holds("in CHAIN Shop.branch", "in CHAIN Shop.fail IllegalStateException");
    }

    @Test
    void callsByNameAndTheLibrarysOwnAreSeen() {
        Yonder.snapshot(shop().basket());
        peers.clientEnd().root().call("visit");

        atClient.holds("out BLOCKING Shop.basket", "out BLOCKING snapshot of List<String>", "out BLOCKING Shop.visit");
        atServer.holds("in BLOCKING Shop.basket", "in BLOCKING List<String>.@snapshot", "in BLOCKING Shop.visit");
    }

    @Test
    void noWayOfCallingGetsPastAServersRefusal() {
        Shop shop = shop(call -> null, refusing(new SecurityException("closed")));

        assertThatExceptionOfType(SecurityException.class).isThrownBy(shop::visit);
        assertThatExceptionOfType(SecurityException.class)
                .isThrownBy(() -> Yonder.dynamic(shop).call("visit"));
        assertThatExceptionOfType(SecurityException.class)
                .isThrownBy(() -> Yonder.chain(shop, s -> {
                    s.branch().visit();
                    return s.user();
                }));
        Shop hasty = Yonder.oneWay(shop);
        hasty.visit();
        assertThatExceptionOfType(SecurityException.class).isThrownBy(() -> Yonder.flush(hasty));
        assertThatThrownBy(shop.order()::join).hasCauseInstanceOf(SecurityException.class);

        assertThat(real.visitors).isEmpty();
        assertThat(atServer.entries).contains("in BLOCKING Shop.visit SecurityException");
    }

    @Test
    void aRefusalSaysThatTheCallNeverRan() {
        Shop shop = shop(call -> null, refusing(new RefusedException("closed")));

        assertThatExceptionOfType(RefusedException.class)
                .isThrownBy(shop::visit)
                .withMessage("Shop.visit: closed")
                .matches(refusal -> !refusal.mayHaveRun());
    }

    @Test
    void aCallThatItsOwnEndRefusesSendsAndExportsNothing() {
        Shop shop = shop(refusing(new SecurityException("closed")), call -> null);
        long before = peers.clientEnd().statistics().outgoing().calls();

        assertThatExceptionOfType(SecurityException.class).isThrownBy(() -> shop.ask(() -> "yes"));
        assertThatExceptionOfType(SecurityException.class).isThrownBy(Yonder.oneWay(shop)::visit);
        assertThatThrownBy(shop.order()::join).hasCauseInstanceOf(SecurityException.class);

        assertThat(peers.clientEnd().statistics().exports()).isZero();
        assertThat(peers.clientEnd().statistics().outgoing().calls()).isEqualTo(before);
    }

    @Test
    void listenersLeaveBeforeTheyEndInnermostFirstAndCannotFailTheCall() {
        List<String> heard = new CopyOnWriteArrayList<>();
        Shop shop = peers.add(Yonder.builder()
                        .intercept(noting("outer", heard))
                        .intercept(noting("inner", heard))
                        .connect(peers.serve(real).address()))
                .root(Shop.class);
        heard.clear();

        try (Warnings logged = new Warnings("dev.yonder")) {
            shop.visit();
            assertThat(logged.next()).contains("listener failed");
        }

        assertThat(heard).containsExactly("outer", "inner", "inner leaves", "outer leaves", "inner ends", "outer ends");
    }

    @Test
    void metadataReachesTheServiceWithinItsScopeOnly() {
        Shop shop = peers.proxy(Shop.class, real);

        assertThat(Yonder.withMetadata(user("a"), shop::user)).isEqualTo("a");
        assertThat(Yonder.withMetadata(user("a"), () -> Yonder.withMetadata(user("b"), shop::user) + shop.user()))
                .isEqualTo("ba");
        assertThat(shop.user()).isNull();
        assertThat(Yonder.metadata()).isEmpty();
    }

    @Test
    void metadataIsNotPassedOn() {
        Shop shop = peers.proxy(Shop.class, real);

        assertThat(Yonder.withMetadata(user("a"), () -> shop.ask(() -> "" + Yonder.metadata())))
                .isEqualTo("{}");
    }

    @Test
    void deferredCallsKeepTheMetadataThatTheyWereMadeWith() {
        Shop shop = peers.proxy(Shop.class, real);
        Shop hasty = Yonder.oneWay(shop);

        List.of("a", "a", "b", "b", "a").forEach(name -> Yonder.withMetadata(user(name), hasty::visit));
        hasty.visit();
        Yonder.chain(shop, s -> {
            Yonder.withMetadata(user("c"), s::visit);
            s.visit();
            Yonder.withMetadata(user("d"), s::visit);
            return true;
        });

        assertThat(real.visitors).containsExactly("a", "a", "b", "b", "a", null, "c", null, "d");
    }

    @Test
    void anInterceptorAddsMetadataButOnlyInTime() {
        List<Call> calls = new CopyOnWriteArrayList<>();
        Shop shop = shop(
                call -> {
                    call.putMetadata("user", "b");
                    calls.add(call);
                    return null;
                },
                call -> null);

        assertThat(Yonder.withMetadata(user("a"), shop::user)).isEqualTo("b");
        assertThatIllegalStateException().isThrownBy(() -> calls.get(0).putMetadata("user", "c"));
    }

    private Shop shop() {
        return shop(call -> null, call -> null);
    }

    private Shop shop(Interceptor client, Interceptor server) {
        Server served =
                peers.add(Yonder.builder().intercept(atServer).intercept(server).serve(Peers.ANY_PORT, real));
        return peers.add(Yonder.builder().intercept(atClient).intercept(client).connect(served.address()))
                .root(Shop.class);
    }

    private static Interceptor refusing(RuntimeException refusal) {
        return call -> {
            if (call.name().matches("Shop.(visit|order|ask)")) {
                throw refusal;
            }
            return null;
        };
    }

    private static Interceptor noting(String name, List<String> heard) {
        return call -> {
            heard.add(name);
            return new Interceptor.Listener() {
                @Override
                public void onLeave() {
                    heard.add(name + " leaves");
                    if (call.name().equals("Shop.visit")) {
                        throw new IllegalStateException("a faulty listener");
                    }
                }

                @Override
                public void onEnd(Throwable failure) {
                    heard.add(name + " ends");
                }
            };
        };
    }

    private static Map<String, String> user(String name) {
        return Map.of("user", name);
    }
}
