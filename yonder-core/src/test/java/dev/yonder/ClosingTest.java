package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.ScriptedPeer.Message;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closing lets calls finish, and is truthful about those that did not. */
class ClosingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Clerk clerk = new Clerk();

    /** Closes the server that serves it, and takes its time to return. */
    static final class Shutdown implements Callable<String> {
        @Override
        public String call() throws InterruptedException {
            OtherJvm.Main.server.close();
            Thread.sleep(100);
            return "closing";
        }
    }

    private Server serve(Duration grace) {
        return peers.add(Yonder.builder().closeGrace(grace).serve(Peers.ANY_PORT, Desk.class, clerk));
    }

    private Server serve() {
        return serve(Duration.ofMinutes(1));
    }

    private static String reasonOf(Connection connection) {
        CompletableFuture<String> reason = new CompletableFuture<>();
        connection.onClose(reason::complete);
        return reason.join();
    }

    @Test
    void eachSideSaysWhoClosed() {
        Server server = serve();
        Connection closing = peers.connect(server);
        Connection served = peers.serverEnd();
        closing.close();
        assertThat(reasonOf(closing)).isEqualTo("it was closed here");
        assertThat(reasonOf(served)).isEqualTo("the peer closed it");

        Connection client = peers.connect(server);
        Desk desk = client.root(Desk.class);
        server.close();
        assertThat(reasonOf(client)).isEqualTo("the peer closed it");
        assertThatThrownBy(() -> desk.add(1, 2))
                .isInstanceOf(NotRunException.class)
                .hasMessageContainingAll("the peer closed it", "never ran");
    }

    @Test
    void callsUnderWayFinishWithTheirCallbacksAndNewOnesNeverRun() {
        Server server = serve();
        Connection connection = peers.connect(server);
        Desk desk = connection.root(Desk.class);
        Caller<Boolean> running = Caller.of(() -> desk.holdThenRun("running", () -> desk.note("nested")));
        clerk.await("running");
        CompletableFuture<String> queued = desk.later("queued");
        connection.root(Desk.class);

        Caller<Boolean> closer = Caller.of(server::close);
        Peers.eventually("it drains", () -> catchThrowable(() -> connection.root(Desk.class)) != null);
        assertThatThrownBy(() -> desk.note("new"))
                .isInstanceOf(NotRunException.class)
                .hasMessageContaining("closing");
        clerk.release("running");
        running.result();
        clerk.await("queued");
        clerk.release("queued");

        assertThat(queued.join()).isEqualTo("queued");
        closer.result();
        assertThat(clerk.log).containsExactly("running", "nested", "queued");
    }

    @Test
    void afterTheGraceARunningCallMayHaveRunAndAQueuedOneNeverRan() {
        Server server = serve(Duration.ZERO);
        Connection connection = peers.connect(server);
        Desk desk = connection.root(Desk.class);
        Caller<String> running = new Caller<>(() -> desk.holdInterruptibly("running"));
        clerk.await("running");
        CompletableFuture<String> queued = desk.later("queued");
        connection.root(Desk.class);

        server.close();

        running.assertFails().isInstanceOf(MayHaveRunException.class);
        Caller.assertFails(queued).isInstanceOf(NotRunException.class);
        clerk.await("running interrupted");
        assertThat(clerk.log).doesNotContain("queued");
    }

    @Test
    void nothingRunsAfterAByeThatSaysAllIsAnswered() {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            Desk desk = server.serveRoot(Desk.class);
            Caller<Boolean> caller = Caller.of(() -> desk.holdThenRun("outer", () -> clerk.note("callback")));
            Message outer = server.nextRequest();
            Caller<Boolean> closer = Caller.of(server.client()::close);
            assertThat(server.nextNotice("bye")).isEqualTo(List.of("", true));

            server.callback(outer, ScriptedPeer.idOf(outer.arguments().get(1)), "run");
            server.reply(outer, null);

            // Whether the reply is still in time does not matter, but it comes after the callback.
            var unused = catchThrowable(caller::result);
            server.close();
            closer.result();
            assertThat(clerk.log).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallThatCrossesAByeNeverRanIfAllWasAnswered(boolean allAnswered) {
        try (ScriptedPeer server = ScriptedPeer.serverOf(Yonder.builder())) {
            CompletableFuture<String> crossing = server.serveRoot(Desk.class).later("crossing");

            server.notice("bye", List.of("out of\npaper", allAnswered));

            Caller.assertFails(crossing)
                    .isInstanceOf(allAnswered ? NotRunException.class : MayHaveRunException.class)
                    .hasMessageContaining("the peer closed it, saying: out of\\u000apaper");
        }
    }

    @Test
    void aServedCallMayCloseItsServerAndStillAnswer() {
        AtomicReference<Server> server = new AtomicReference<>();
        IntSupplier shutdown = () -> {
            server.get().close();
            return 7;
        };
        server.set(peers.add(
                Yonder.builder().closeGrace(Duration.ofHours(1)).serve(Peers.ANY_PORT, IntSupplier.class, shutdown)));
        Connection connection = peers.connect(server.get());

        assertThat(connection.root(IntSupplier.class).getAsInt()).isEqualTo(7);

        assertThat(reasonOf(connection)).isEqualTo("the peer closed it");
    }

    @Test
    void andItsProgramStaysUpUntilItHas() throws Exception {
        try (OtherJvm server = new OtherJvm(Callable.class, Shutdown.class)) {
            Callable<?> shutdown = peers.add(Yonder.connect(server.address())).root(Callable.class);

            assertThat(shutdown.call()).isEqualTo("closing");

            assertThat(server.process.waitFor()).isZero();
        }
    }

    @Test
    void aCallbackMayCloseItsConnection() {
        Connection connection =
                peers.add(Yonder.builder().closeGrace(Duration.ofHours(1)).connect(serve().address()));
        Desk desk = connection.root(Desk.class);
        clerk.release("outer");

        // The outer call's reply races the bye.
        var unused = catchThrowable(() -> desk.holdThenRun("outer", connection::close));

        assertThat(reasonOf(connection)).isEqualTo("it was closed here");
        assertThat(clerk.log).containsExactly("outer");
    }

    @Test
    void aClientsOwnObjectIsClosedOnlyAfterItsLastCall() {
        class ClosingClerk extends Clerk implements AutoCloseable {
            @Override
            public void close() {
                note(releaseOf("held").isDone() ? "closed after" : "closed during");
            }
        }
        ClosingClerk own = new ClosingClerk();
        Connection connection =
                peers.connect(peers.add(Yonder.builder().serveEach(Peers.ANY_PORT, Desk.class, () -> own)));
        Connection served = peers.serverEnd();
        var unused = connection.root(Desk.class).holdAsync("held");
        own.await("held");
        connection.close();
        assertThat(reasonOf(served)).isEqualTo("the peer closed it");

        own.release("held");

        own.await("closed after");
    }
}
