package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Dispatcher;
import dev.yonder.concurrent.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whole connections, on which a message that nobody is left to read would wait for ever without the read watchdog. */
class HandOverRaces {
    @RegisterExtension
    final Peers peers = new Peers();

    public interface Repeater {
        int sum(IntUnaryOperator callback, int times);
    }

    /** After enough callbacks, the executor's thread reads their replies itself, and the link's worker has left. */
    @Test
    void aServerReadsOnAfterACallOnAnExecutorHasCalledBack() {
        Repeater local =
                (callback, times) -> IntStream.range(0, times).map(callback).sum();
        Repeater remote = peers.proxy(
                Yonder.builder().dispatcher(Dispatcher.on(ForkJoinPool.commonPool())), Repeater.class, local);
        for (int times : List.of(20, 20, 1)) {
            assertThat(Deadline.after(Duration.ofSeconds(10)).compute(() -> remote.sum(i -> 1, times)))
                    .isEqualTo(times);
        }
    }
}
