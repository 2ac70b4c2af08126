package dev.yonder.link;

import static dev.yonder.Peers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Readers;
import dev.yonder.link.io.Work;
import dev.yonder.transport.Pipe;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The threads that all links depend on outlive an {@link Error} in one. */
class SharedThreadsTest {
    private final LinkGroup group =
            new LinkGroup(BuilderSettings.of(Yonder.builder()).links());

    @Test
    void theReadWatchdogEndsEachFaultyLinkAndCarriesOn() {
        for (int i = 0; i < 3; i++) {
            Link link = new Link(group, faulty(Pipe.class), false, opened -> faulty(Handler.class));
            Readers.release(link.sender().reader());
            eventually("the link has ended", link::isClosed);
        }
    }

    @Test
    void aFaultyCheckDoesNotKeepTheTimerFromTheNext() throws InterruptedException {
        CountDownLatch steps = new CountDownLatch(2);
        group.clock().everyStep((step, active) -> {
            throw new InternalError("scripted");
        });
        group.clock().everyStep((step, active) -> steps.countDown());
        group.clock().measure(Duration.ofMillis(100).toNanos());
        Link link = group.connect(group.listen(Peers.ANY_PORT, opened -> new Greeter()), opened -> new Greeter());
        try {
            steps.await();
            assertThat(link.isClosed()).isFalse();
        } finally {
            group.close(() -> {});
        }
    }

    @Test
    void anIdleLinkIsPassedByUntilItIsUsed() throws InterruptedException {
        BlockingQueue<List<Link>> steps = new LinkedBlockingQueue<>();
        group.clock().everyStep((step, active) -> steps.add(active));
        group.clock().measure(Duration.ofMillis(100).toNanos());
        try (ScriptedPeer peer = ScriptedPeer.dial(group.listen(Peers.ANY_PORT, opened -> new Greeter()))) {
            assertThat(steps.take()).hasSize(1);
            peer.hello(ScriptedPeer.HELLO);
            eventually("it is passed by", () -> List.of().equals(steps.poll()));

            peer.request("", "neverAnswered");

            eventually("it is visited again", () -> List.copyOf(group.links()).equals(steps.poll()));
        } finally {
            group.close(() -> {});
        }
    }

    @Test
    void anImpatientPeerHurriesTheClockOnlyWhileItStays() {
        AtomicLong lastStep = new AtomicLong();
        group.clock().everyStep((step, active) -> lastStep.set(step));
        String address = group.listen(Peers.ANY_PORT, opened -> new Greeter());
        try (ScriptedPeer patient = ScriptedPeer.dial(address)) {
            patient.hello(ScriptedPeer.HELLO);
            try (ScriptedPeer impatient = ScriptedPeer.dial(address)) {
                impatient.hello(Map.of("version", 2, "yonder", Map.of("version", 2, "max_silence", 1)));
                eventually("the steps are short", () -> lastStep.get() == Clock.SHORTEST_STEP);
            }
            eventually("the steps are long again", () -> lastStep.get() == Clock.LONGEST_STEP);
        } finally {
            group.close(() -> {});
        }
    }

    /** Answers hello, and nothing else. */
    private static final class Greeter implements Handler {
        @Override
        public Work onRequest(IncomingCall call) {
            return null;
        }

        @Override
        public void onClose(String reason) {}
    }

    private static <T> T faulty(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    throw new InternalError("scripted");
                }));
    }
}
