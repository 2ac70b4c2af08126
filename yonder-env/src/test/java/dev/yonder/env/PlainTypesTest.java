package dev.yonder.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Envs that are written in Java's own types, and clients that each have one. */
class PlainTypesTest {
    private static final String ANY_PORT = "tcp://127.0.0.1:0";

    private final Semaphore closed = new Semaphore(0);

    private enum Gear {
        LOW,
        HIGH
    }

    private record Drive(Gear gear, float push) {}

    private record Seen(long total, Gear gear) {}

    private final class Counter implements DiscreteEnv<Integer> {
        private int total;

        @Override
        public Space observationSpace() {
            return Spaces.discrete(100);
        }

        @Override
        public int actionCount() {
            return 3;
        }

        @Override
        public Start<Integer> reset(Reset reset) {
            total = 0;
            return new Start<>(total);
        }

        @Override
        public Step<Integer> step(int action) {
            total += action;
            return new Step<>(total, total, false, false);
        }

        @Override
        public void close() {
            closed.release();
        }
    }

    private abstract static class Vehicle<A> implements Env<Seen, A> {
        @Override
        public Space observationSpace() {
            return DictSpace.of(Map.of("total", Spaces.discrete(100), "gear", Spaces.discrete(2)));
        }

        @Override
        public Start<Seen> reset(Reset reset) {
            return new Start<>(new Seen(0, Gear.LOW));
        }
    }

    private static final class Car extends Vehicle<Drive> {
        @Override
        public Space actionSpace() {
            return DictSpace.of(Map.of("gear", Spaces.discrete(2), "push", Spaces.box(0, 9)));
        }

        @Override
        public Step<Seen> step(Drive drive) {
            return new Step<>(new Seen((long) drive.push, drive.gear), 0, false, false, Map.of("drive", drive));
        }
    }

    @Test
    void recordsAndEnumsCrossAsTheirSpacesSay() {
        try (EnvServer server = Envs.serve(ANY_PORT, "car", new Car());
                EnvClient client = Envs.connect(server.address())) {
            Env<Map<String, NdArray>, Map<String, Object>> car = client.env("car");

            Step<Map<String, NdArray>> step = car.step(Map.of("gear", 1, "push", 2.5));

            assertThat(step.observation())
                    .isEqualTo(Map.of("total", NdArray.scalar(DType.INT64, 2), "gear", NdArray.scalar(DType.INT64, 1)));
            assertThat(step.info()).isEqualTo(Map.of("drive", Map.of("gear", "HIGH", "push", 2.5)));
            assertThatThrownBy(() -> car.step(Map.of("gear", 2, "push", 0))).hasMessageContaining("is no");
        }
    }

    @Test
    void aBatchGivesEachRowAnInt() {
        BatchEnv<NdArray, NdArray> counters = Envs.batch(2, Counter::new);
        counters.reset();

        assertThat(counters.step(NdArray.wrap(new long[] {2, 1})).observation().toLongArray())
                .containsExactly(2, 1);
        assertThatThrownBy(() -> counters.step(NdArray.wrap(new long[] {3, 1}))).hasMessageContaining("from 0 to 2");
    }

    @Test
    void eachClientHasItsOwnUntilItLeaves() throws InterruptedException {
        try (EnvServer server =
                Envs.builder().hostPerClient("counter", Counter::new).serve(ANY_PORT)) {
            EnvClient staying = Envs.connect(server.address());
            try (EnvClient leaving = Envs.connect(server.address())) {
                assertThat(staying.env("counter").step(1).reward()).isEqualTo(1);
                assertThat(leaving.env("counter").step(2).reward()).isEqualTo(2);
            }
            assertThat(closed.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
            assertThat(staying.env("counter").step(1).reward()).isEqualTo(2);
        }
        assertThat(closed.availablePermits()).isOne();
    }

    @Test
    void aClientCannotGoOnWithAnEpisodeThatAnotherHasMoved() {
        try (EnvServer server = Envs.serve(ANY_PORT, "shared", new Counter());
                EnvClient one = Envs.connect(server.address())) {
            one.env("shared").reset();
            try (EnvClient other = Envs.connect(server.address())) {
                other.env("shared").reset();
                assertThatThrownBy(() -> one.env("shared").step(1)).hasMessageContaining("hostPerClient");
                assertThat(other.env("shared").step(2).reward()).isEqualTo(2);
            }
            assertThatThrownBy(() -> one.env("shared").step(1)).hasMessageContaining("another client");

            one.env("shared").reset();
            assertThat(one.env("shared").step(1).reward()).isEqualTo(1);
        }
    }

    @Test
    void clientsTakeTurnsWhereTheServerAllowsIt() {
        EnvBuilder builder = Envs.builder().host("shared", new Counter()).allowSharedEpisodes();
        try (EnvServer server = builder.serve(ANY_PORT);
                EnvClient one = Envs.connect(server.address());
                EnvClient other = Envs.connect(server.address())) {
            one.env("shared").step(1);
            other.env("shared").step(1);

            assertThat(one.env("shared").step(1).reward()).isEqualTo(3);
        }
    }
}
