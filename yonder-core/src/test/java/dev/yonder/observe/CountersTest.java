package dev.yonder.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Statistics;
import dev.yonder.api.Statistics.Totals;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CountersTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Shop shop = peers.proxy(Shop.class, new Shop());

    @Test
    void bothEndsCountTheSameCallsErrorsAndBytes() {
        Totals before = client().outgoing();

        shop.ask(() -> "yes");
        assertThatThrownBy(() -> shop.fail("x".repeat(100_000))).isInstanceOf(IllegalStateException.class);

        Totals after = client().outgoing();
        assertThat(after.calls() - before.calls()).isEqualTo(2);
        assertThat(after.errors()).isOne();
        Peers.eventually(
                "the ends agree",
                () -> client().outgoing().equals(server().incoming())
                        && client().incoming().equals(server().outgoing()));
        assertThat(server().incoming().bytes()).isBetween(100_000L, 105_000L);
        assertThat(server().outgoing().calls()).isOne();
    }

    @Test
    void callsThatAreGivenUpOrNeverSentAreErrors() {
        CompletableFuture<String> order = shop.order();
        assertThat(client().pendingCalls()).isOne();
        order.cancel(true);
        assertThat(client().outgoing().errors()).isOne();

        peers.clientEnd().close();
        assertThatThrownBy(shop::visit).hasMessageContaining("never ran");

        assertThat(client().outgoing().errors()).isEqualTo(2);
    }

    @Test
    void exportsAreCountedByType() {
        List<String> first = shop.basket();
        List<String> second = shop.basket();
        assertThat(server().exportsByType()).isEqualTo(Map.of("Shop", 1, "List<String>", 2));

        Yonder.release(first);
        Yonder.release(second);

        Peers.eventually("they are released", () -> server().exportsByType().equals(Map.of("Shop", 1)));
        shop.visit();
    }

    private Statistics client() {
        return peers.clientEnd().statistics();
    }

    private Statistics server() {
        return peers.serverEnd().statistics();
    }
}
