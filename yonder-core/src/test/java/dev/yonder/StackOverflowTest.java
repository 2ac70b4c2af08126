package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.Server;
import dev.yonder.api.YonderException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A caller's endless recursion may cost the connection, but leaves nobody waiting on it. */
class StackOverflowTest {
    private static final long SMALL_STACK = 160 << 10;

    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void laterCallsWorkOrSayWhyNot() {
        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Desk.class, new Clerk()));
        // No heartbeat can be what ends a wait, and the timer's steps are short.
        Desk desk = peers.add(Yonder.builder()
                        .maxSilence(ChronoUnit.FOREVER.getDuration())
                        .maxStuck(Duration.ofMillis(100))
                        .connect(server.address()))
                .root(Desk.class);
        assertThat(desk.add(1, 2)).isEqualTo(3);

        FutureTask<Integer> recursion = new FutureTask<>(() -> descend(desk, 0));
        new Thread(null, recursion, "recursion", SMALL_STACK).start();
        assertThatThrownBy(recursion::get).hasRootCauseInstanceOf(StackOverflowError.class);

        Caller<String> later = new Caller<>(() -> {
            try {
                return desk.note("works");
            } catch (YonderException e) {
                return e.getMessage();
            }
        });
        assertThat(later.result()).containsAnyOf("works", "ran out of stack");
    }

    private static int descend(Desk desk, int level) {
        return level < 0 ? 0 : 1 + descend(desk, desk.add(level, 1));
    }
}
