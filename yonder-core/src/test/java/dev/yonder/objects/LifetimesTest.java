package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.api.Worker;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.session.ReferenceCounts;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Workshop {
        List<IntSupplier> make(int count);

        IntSupplier same();

        void take(Runnable callback, Object other);

        List<Object> unsendable();

        Supplier<CompletableFuture<String>> job();
    }

    static class Served implements Workshop {
        final CompletableFuture<String> outcome = new CompletableFuture<>();
        final List<Runnable> taken = new ArrayList<>();
        final IntSupplier same = () -> 7;

        @Override
        public List<IntSupplier> make(int count) {
            return IntStream.range(0, count).<IntSupplier>mapToObj(i -> () -> i).toList();
        }

        @Override
        public IntSupplier same() {
            return same;
        }

        @Override
        public void take(Runnable callback, Object other) {
            taken.add(callback);
        }

        @Override
        public List<Object> unsendable() {
            return List.of(same, new byte[1 << 20]);
        }

        @Override
        public Supplier<CompletableFuture<String>> job() {
            return () -> outcome;
        }
    }

    private final Served served = new Served();

    @Test
    void droppedProxiesLeaveTheOwnersTableEmpty() {
        List<IntSupplier> proxies =
                new ArrayList<>(peers.proxy(Workshop.class, served).make(100_000));
        assertThat(proxies.get(99_999).getAsInt()).isEqualTo(99_999);
        assertThat(peers.serverEnd().statistics().exports()).isGreaterThanOrEqualTo(100_000);
        proxies.clear();
        Peers.afterCollection(
                "the table is empty", () -> peers.serverEnd().statistics().exports() == 0);
        assertThat(peers.clientEnd().statistics().imports()).isZero();
    }

    @Test
    void aReferenceThatCrossesItsReleaseSurvives() {
        try (ScriptedPeer peer =
                ScriptedPeer.clientOf(peers.add(Yonder.serve(Peers.ANY_PORT, Workshop.class, served)))) {
            long root = peer.root();
            long id = ScriptedPeer.idOf(peer.call(root, "same"));
            long resending = peer.request(root, "same");
            Peers.eventually("the reference is on its way again", peer::hasUnread);
            peer.notice("release", List.of(id, 1));

            assertThat(ScriptedPeer.idOf(peer.replyTo(resending).value())).isEqualTo(id);
            assertThat(peer.call(id, "getAsInt")).isEqualTo(7L);
            peer.notice("release", List.of(id, 1));
            assertThat(peer.replyTo(peer.request(id, "getAsInt")).failure()).contains("was released");
        }
    }

    @Test
    void aHolderReleasesAsOftenAsItReceived() {
        try (ScriptedPeer peer = ScriptedPeer.serverOf(Yonder.builder())) {
            Workshop workshop = peer.serveRoot(Workshop.class);
            long type = peer.describe(IntSupplier.class);
            Supplier<IntSupplier> fetch = () -> {
                CompletableFuture<IntSupplier> proxy = Peers.inThread(workshop::same);
                peer.reply(peer.nextRequest(), ScriptedPeer.ref(2, type));
                return proxy.join();
            };
            IntSupplier first = fetch.get();
            assertThat(fetch.get()).isSameAs(first);
            Yonder.release(first);
            IntSupplier resent = fetch.get();
            assertThat(peer.nextNotice("release")).isEqualTo(List.of(2L, 2L));
            assertRefused(first::getAsInt, "was released");

            CompletableFuture<Integer> answer = Peers.inThread(resent::getAsInt);
            peer.reply(peer.nextRequest(), 7);
            assertThat(answer.join()).isEqualTo(7);
            Yonder.release(workshop);
        }
    }

    @Test
    void aFutureCompletesAfterItsProxyWasCollected() {
        Supplier<CompletableFuture<String>> job =
                peers.proxy(Workshop.class, served).job();
        WeakReference<?> proxy = new WeakReference<>(job);
        CompletableFuture<String> loud = job.get().thenApply(text -> text + "!");
        job = null;
        System.gc();
        served.outcome.complete("done");
        assertThat(loud.join()).isEqualTo("done!");
        Peers.afterCollection("the proxy is gone", () -> proxy.refersTo(null));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFixtureFindsAnOwnerThatCountsOneTooMany(boolean ownerIsServer) {
        Peers impatient = new Peers(Duration.ZERO);
        Workshop workshop = impatient.proxy(Workshop.class, served);
        workshop.take(() -> {}, "");
        Connection owner = ownerIsServer ? impatient.serverEnd() : impatient.clientEnd();
        ExportTable exports = ReferenceCounts.exportsOf(owner);
        Export export = Objects.requireNonNull(exports.find(1));
        exports.add(export.object, export.target, export.exposure);

        assertThatThrownBy(() -> impatient.finish(true)).hasMessageContaining("sent={1=2}");
        Yonder.release(workshop);
    }

    /** Its results are large for the 64 MiB that it is given. */
    public static class Mill {
        public IntSupplier grind() {
            byte[] flour = new byte[3 << 20];
            return () -> flour.length;
        }
    }

    @Test
    void droppedProxiesDoNotFillTheOwnersHeap() {
        try (Worker<Mill> worker = Yonder.worker().jvmFlags("-Xmx64m").spawn(Mill.class)) {
            IntSupplier kept = worker.proxy().grind();
            for (int i = 0; i < 60; i++) {
                assertThat(worker.proxy().grind().getAsInt()).isEqualTo(3 << 20);
            }
            assertThat(kept.getAsInt()).isEqualTo(3 << 20);
        }
    }

    @Test
    void aHolderAnswersARequestToCollectAfterItsReleases() {
        try (ScriptedPeer peer = ScriptedPeer.serverOf(Yonder.builder())) {
            Workshop workshop = peer.serveRoot(Workshop.class);
            long type = peer.describe(IntSupplier.class);
            CompletableFuture<Thread> dropped = Peers.inThread(() -> {
                workshop.same();
                return Thread.currentThread();
            });
            peer.reply(peer.nextRequest(), ScriptedPeer.ref(2, type));
            Peers.eventually("the caller has ended", () -> !dropped.join().isAlive());

            peer.notice("collect", null);
            assertThat(peer.next(message -> message.isNotice("release") || message.isNotice("collected"))
                            .value())
                    .isEqualTo(List.of(2L, 1L));
            assertThat(peer.nextNotice("collected")).isNull();
            Yonder.release(workshop);
        }
    }

    @Test
    void atTheLimitTheOwnerWaitsForTheAnswerAndThenNamesWhatIsHeld() {
        Server server = peers.add(Yonder.builder().maxExports(3).serve(Peers.ANY_PORT, Workshop.class, served));
        try (ScriptedPeer peer = ScriptedPeer.clientOf(server)) {
            long root = peer.root();
            long job = ScriptedPeer.idOf(peer.call(root, "job"));
            peer.call(root, "job");

            long waiting = peer.request(root, "job");
            peer.nextNotice("collect");
            peer.notice("release", List.of(job, 1));
            peer.notice("collected", null);
            assertThat(ScriptedPeer.idOf(peer.replyTo(waiting).value())).isEqualTo(4);

            long refused = peer.request(root, "job");
            peer.nextNotice("collect");
            peer.notice("collected", null);
            assertThat(peer.replyTo(refused).failure())
                    .contains("maxExports (3)", "<String>> (2), Workshop (1)", "refer to each other");
        }
    }

    @Test
    void countsAreUndoneWhenASendFails() {
        Workshop workshop = peers.proxy(Yonder.builder().maxFrameSize(1 << 18), Workshop.class, served);
        assertRefused(() -> workshop.take(() -> {}, Thread.currentThread()), "Workshop.take argument 2", "Thread");
        assertRefused(() -> workshop.take(() -> {}, new byte[1 << 20]), "Workshop.take", "maxFrameSize");
        assertThat(peers.clientEnd().statistics().exports()).isZero();

        assertRefused(workshop::unsendable, "Workshop.unsendable", "maxFrameSize");
        assertThat(peers.serverEnd().statistics().exports()).isEqualTo(1);
        assertThat(workshop.same().getAsInt()).isEqualTo(7);
    }
}
