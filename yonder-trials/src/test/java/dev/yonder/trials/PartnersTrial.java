package dev.yonder.trials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Ledger;
import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import dev.yonder.concurrent.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Threads keep their transactions and locks across calls and pauses. On JDK 21 and later, virtual ones do too. */
class PartnersTrial {
    private static final int TRANSACTIONS = 100_000;

    @RegisterExtension
    final Peers peers = new Peers();

    @TempDir
    static Path directory;

    private static List<ThreadFactory> kindsOfThread() {
        return Stream.of(Executors.defaultThreadFactory(), Threads.virtualFactory())
                .filter(Objects::nonNull)
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Scheme.class)
    void noTransactionIsWrong(Scheme scheme) throws Exception {
        var options = scheme.options(directory).dispatcher(Dispatcher.threaded());
        Server server = peers.add(options.serve(scheme.freeAddress(directory), new Ledger()));
        Ledger ledger = peers.add(options.connect(server.address())).root(Ledger.class);

        for (ThreadFactory threads : kindsOfThread()) {
            assertThat(Ledger.countWrong(ledger, threads, TRANSACTIONS / (scheme == Scheme.SHM ? 16 : 160)))
                    .isZero();
        }
    }

    @Test
    void norUnderTheDefaultGuard() throws Exception {
        Ledger ledger = peers.proxy(Ledger.class, new Ledger());

        for (ThreadFactory threads : kindsOfThread()) {
            assertThat(Ledger.countWrong(ledger, threads, TRANSACTIONS / 16)).isZero();
        }
    }

    @Test
    void shortLivedThreadsLeaveNoPartnerBehind() throws Exception {
        Set<Thread> partners = ConcurrentHashMap.newKeySet();
        Ledger ledger = peers.proxy(Yonder.builder(), Ledger.class, new Ledger() {
            @Override
            public String litter(String name) {
                partners.add(Thread.currentThread());
                return super.litter(name);
            }
        });

        for (ThreadFactory threads : kindsOfThread()) {
            assertThat(Ledger.countLeftovers(ledger, threads, 10_000)).isZero();
        }

        assertThat(partners).hasSize(10_000 * kindsOfThread().size());
        Peers.eventually("every partner has ended", () -> partners.stream().noneMatch(Thread::isAlive));
    }
}
