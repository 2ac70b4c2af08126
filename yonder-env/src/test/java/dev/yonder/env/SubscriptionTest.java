package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.NotRunException;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.IOException;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SubscriptionTest {
    private static final int SIDE = 512;

    @Test
    void aSubscriberThatNeverReadsCostsNoWorkAndStillGetsTheLatest() throws IOException {
        int steps = 200;
        AtomicInteger encodings = new AtomicInteger();
        Rover counted = new Rover(SIDE) {
            @Override
            public Step<Map<String, NdArray>> step(NdArray action) {
                return new Step<>(super.step(action).observation(), 0, false, false, Map.of("spy", new Spy(encodings)));
            }

            @Override
            public NdArray render() {
                super.step(floats(0, 0));
                return super.render();
            }
        };
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "rover", counted);
                EnvClient client = Envs.connect(server.address());
                RawClient stalled = new RawClient(server)) {
            stalled.call("", "subscribe", Map.of(), "rover");
            Env<Object, NdArray> rover = client.env("rover");
            for (int i = 0; i < steps; i++) {
                rover.step(floats(0, 0));
            }
            // It paints over the pixels of the event that is still waiting.
            rover.render();

            assertThat(encodings.get() - steps).as("events that were encoded").isLessThan(steps / 10);
            long sequence = 0;
            while (sequence < steps) {
                List<?> event = (List<?>) stalled.receive().get(2);
                assertThat((Long) event.get(1)).isGreaterThan(sequence);
                sequence = (Long) event.get(1);
                Object camera = ((Map<?, ?>) ((Tuple) event.get(2)).get(0)).get("camera");
                assertThat(camera).isEqualTo(Rover.picture(sequence, SIDE, SIDE));
            }
        }
    }

    @Test
    void subscriptionsOfOneClientAreIndependent() throws InterruptedException {
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "fleet", new Samples.Fleet());
                EnvClient client = Envs.connect(server.address())) {
            BatchEnv<NdArray, long[]> fleet = client.batchEnv("fleet");
            fleet.reset();
            Subscription<NdArray> kept = client.subscribe("fleet");
            Subscription<NdArray> closed = client.subscribe("fleet");
            closed.close();
            assertThat(kept.next(Duration.ZERO)).isEmpty();

            BatchStep<NdArray> step = fleet.step(new long[] {0, 1, 1});

            assertThat(kept.next()).isEqualTo(new Subscription.Event<>("step", 1, step));
            assertThatThrownBy(closed::next).isInstanceOf(NotRunException.class).hasMessageContaining("was closed");
            server.close();
            assertThatThrownBy(kept::next).hasMessageContaining("the connection has ended");
        }
    }

    @Test
    void anEventAboveASubscribersLimitIsDroppedForItAlone() throws InterruptedException {
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "mirror", new Samples.Mirror());
                EnvClient client = Envs.connect(server.address());
                EnvClient small = Envs.builder().maxFrameSize(20_000).connect(server.address());
                Subscription<Object> events = small.subscribe("mirror")) {
            client.env("mirror").step(new float[10_000]);
            client.env("mirror").step(floats(1));

            assertThat(events.next().sequence()).isEqualTo(2);
        }
    }

    /** A list that counts the times it is written. */
    private static final class Spy extends AbstractList<Integer> {
        private final AtomicInteger reads;

        Spy(AtomicInteger reads) {
            this.reads = reads;
        }

        @Override
        public Integer get(int index) {
            return reads.incrementAndGet();
        }

        @Override
        public int size() {
            return 1;
        }
    }
}
