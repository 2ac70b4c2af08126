package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OnDemandTest {
    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

    @Test
    void isBuiltAtTheFirstOpeningSharedAndClosedAfterTheLastUser() throws InterruptedException {
        try (EnvServer server = serve(Duration.ZERO, this::rover);
                EnvClient first = Envs.connect(server.address());
                EnvClient second = Envs.connect(server.address())) {
            assertThat(first.names()).containsExactly("rover");
            assertThat(log).isEmpty();

            Env<Object, NdArray> rover = first.env("rover");
            rover.step(floats(1, 0));
            assertThat(second.env("rover").step(floats(1, 0)).reward()).isEqualTo(2);
            Subscription<Object> events = first.subscribe("rover");
            rover.close();
            assertThatThrownBy(events::next).hasMessageContaining("it was released");
            assertThatThrownBy(rover::reset)
                    .isInstanceOf(RemoteFailure.class)
                    .hasMessageStartingWith("PermissionError");
            assertThat(log).containsExactly("built on yonder-env-rover");
            log.clear();

            second.close();
            assertThat(log.take()).isEqualTo("closed on yonder-env-rover");
            assertThat(first.env("rover").step(floats(1, 0)).reward()).isEqualTo(1);
        }
        assertThat(log).containsExactly("built on yonder-env-rover", "closed on yonder-env-rover");
    }

    @Test
    void keepsItsStateForAWhile() {
        try (EnvServer server = serve(Duration.ofDays(1), this::rover);
                EnvClient client = Envs.connect(server.address())) {
            for (int opening = 1; opening <= 2; opening++) {
                try (Env<Object, NdArray> rover = client.env("rover")) {
                    assertThat(rover.step(floats(1, 0)).reward()).isEqualTo(opening);
                }
            }
        }
    }

    @Test
    void isClosedOnceThatWhileIsOver() throws InterruptedException {
        try (EnvServer server = serve(Duration.ofMillis(1), this::rover);
                EnvClient client = Envs.connect(server.address())) {
            client.env("rover").close();

            assertThat(List.of(log.take(), log.take())).last().isEqualTo("closed on yonder-env-rover");
        }
    }

    @Test
    void aFactoryThatFailsIsTriedAgainAtTheNextOpening() {
        AtomicInteger attempts = new AtomicInteger();
        Supplier<Resource> flaky = () -> {
            if (attempts.incrementAndGet() == 1) {
                throw new IllegalStateException("no licence");
            }
            return rover();
        };
        try (EnvServer server = serve(Duration.ZERO, flaky);
                EnvClient client = Envs.connect(server.address())) {
            assertThatThrownBy(() -> client.env("rover")).hasMessage("no licence");
            assertThat(client.env("rover").renderMode()).isEqualTo("rgb_array");
        }
    }

    @Test
    void isListedOnlyToClientsThatAsk() throws IOException {
        try (EnvServer server = serve(Duration.ZERO, this::rover);
                RawClient client = new RawClient(server)) {
            assertThat(client.call("", "hello", Map.of("version", 2))).hasToString("{version=2, resources={}}");
            assertThat(client.call("", "hello", Map.of("version", 2, "factories", true)))
                    .hasToString("{version=2, resources={rover={kind=null, factory=true}}}");
        }
    }

    private static EnvServer serve(Duration keep, Supplier<Resource> factory) {
        return Envs.builder().hostOnDemand("rover", factory, keep).serve(Samples.LOOPBACK);
    }

    private Resource rover() {
        log.add("built on " + Thread.currentThread().getName());
        return new Rover() {
            @Override
            public void close() {
                log.add("closed on " + Thread.currentThread().getName());
            }
        };
    }
}
