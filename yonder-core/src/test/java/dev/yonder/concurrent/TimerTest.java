package dev.yonder.concurrent;

import static dev.yonder.Peers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Warnings;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TimerTest {
    @Test
    void survivesAnActionThatThrows() {
        AtomicBoolean ran = new AtomicBoolean();
        try (Warnings warnings = new Warnings("dev.yonder")) {
            Timer.after(0, () -> {
                Timer.after(0, () -> ran.set(true));
                throw new NoClassDefFoundError();
            });
            eventually("the next action runs", ran::get);
            assertThat(warnings.next()).isEqualTo("An action of the timer failed");
        }
    }

    @Test
    void repeatsAnActionThatRanOutOfMemory() {
        AtomicInteger tries = new AtomicInteger();
        Timer.after(0, () -> {
            if (tries.incrementAndGet() == 1) {
                throw new OutOfMemoryError();
            }
        });
        eventually("it is run again", () -> tries.get() == 2);
    }

    @Test
    void anAlarmCanBeCancelledUntilItStarts() {
        Queue<String> events = new ConcurrentLinkedQueue<>();
        CompletableFuture<Timer.Alarm> last = new CompletableFuture<>();
        // The timer is busy with this action, so the alarms that it sets are due but cannot start.
        Timer.after(0, () -> {
            Timer.Alarm first = Timer.after(0, () -> events.add("first"));
            last.complete(Timer.after(0, () -> events.add("last")));
            events.add("cancelled: " + first.cancel());
        });
        eventually("the last has run", () -> events.contains("last"));
        assertThat(events).containsExactly("cancelled: true", "last");
        assertThat(last.join().cancel()).isFalse();
    }
}
