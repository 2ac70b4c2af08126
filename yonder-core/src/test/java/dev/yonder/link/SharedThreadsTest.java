package dev.yonder.link;

import static dev.yonder.Peers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.EndpointBuilder;
import dev.yonder.Peers;
import dev.yonder.transport.Pipe;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The threads that all links depend on outlive an {@link Error} in one. */
class SharedThreadsTest {
    private final LinkGroup group = new LinkGroup(new Defaults().options());

    @Test
    void theStandbyEndsEachFaultyLinkAndCarriesOn() {
        for (int i = 0; i < 3; i++) {
            Link link = new Link(group, faulty(Pipe.class), false, opened -> faulty(Handler.class));
            link.baton.putDown();
            Standby.watch(link.reader);
            eventually("the link has ended", link::isClosed);
        }
    }

    @Test
    void aFaultyChoreDoesNotKeepTheTimerFromTheNext() throws InterruptedException {
        CountDownLatch steps = new CountDownLatch(2);
        group.everyStep(step -> {
            throw new InternalError("scripted");
        });
        group.everyStep(step -> steps.countDown());
        Handler idle = (Handler) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Handler.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "extend" -> arguments[0];
                    case "isSettled" -> true;
                    default -> null;
                });
        group.measure(Duration.ofMillis(100).toNanos());
        Link link = group.connect(group.listen(Peers.ANY_PORT, opened -> idle), opened -> idle);
        try {
            steps.await();
            assertThat(link.isClosed()).isFalse();
        } finally {
            group.close(() -> {});
        }
    }

    private static <T> T faulty(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    throw new InternalError("scripted");
                }));
    }

    private static final class Defaults extends EndpointBuilder<Defaults> {
        LinkOptions options() {
            return linkOptions();
        }
    }
}
