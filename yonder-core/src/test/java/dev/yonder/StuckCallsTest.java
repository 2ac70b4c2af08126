package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.RefusedException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A call that is queued behind a holder which waits for the same peer fails, where locally both would hang. */
class StuckCallsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final YonderBuilder options = Yonder.builder().maxStuck(Duration.ofMillis(50));
    private final Clerk clerk = new Clerk();

    interface Joiner {
        String join(Supplier<CompletableFuture<String>> work);

        String name();
    }

    @Test
    void behindAHolderThatWaitsForACallback() {
        Desk desk = peers.proxy(options, Desk.class, clerk);

        int result = desk.apply(
                value -> {
                    new Caller<>(() -> desk.note("stuck"))
                            .assertFails()
                            .hasMessageContainingAll(
                                    "Desk.note has waited 50 ms behind Desk.apply", "Dispatcher.threaded()")
                            .isInstanceOfSatisfying(
                                    RefusedException.class,
                                    e -> assertThat(e.mayHaveRun()).isFalse());
                    return value;
                },
                7);

        assertThat(result).isEqualTo(7);
        desk.note("next");
        assertThat(clerk.log).containsExactly("next");
    }

    @Test
    void behindAHolderThatJoinsAnAsynchronousCallback() {
        Joiner joiner = peers.proxy(options, Joiner.class, new Joiner() {
            @Override
            public String join(Supplier<CompletableFuture<String>> work) {
                return work.get().join();
            }

            @Override
            public String name() {
                return "joiner";
            }
        });

        new Caller<>(() -> joiner.join(() -> Peers.inThread(joiner::name)))
                .assertFails()
                .hasStackTraceContaining("Joiner.name has waited 50 ms behind Joiner.join");
    }

    @Test
    void anyOtherLongWaitIsOnlyLogged() {
        Desk desk = peers.proxy(options, Desk.class, clerk);
        try (Warnings warnings = new Warnings()) {
            Caller<String> holder = new Caller<>(() -> desk.hold("held"));
            clerk.await("held");
            Caller<String> patient = new Caller<>(() -> desk.note("patient"));

            assertThat(warnings.next())
                    .contains("Desk.note has waited 50 ms behind Desk.hold", "Dispatcher.threaded()");

            clerk.release("held");
            assertThat(holder.result() + patient.result()).isEqualTo("heldpatient");
        }
    }
}
