package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.ArrayBackend;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteppingTest {
    @ParameterizedTest
    @ValueSource(strings = {"tcp://127.0.0.1:0", "memory://stepping"})
    void aProxyGivesWhatTheEnvItselfGives(String address) {
        try (EnvServer server = Envs.serve(address, "rover", new Rover(64));
                EnvClient client = Envs.connect(server.address())) {
            Rover local = new Rover(64);
            Env<Map<String, NdArray>, NdArray> remote = client.env("rover");
            SplittableRandom random = new SplittableRandom(1);

            assertThat(remote.observationSpace()).isEqualTo(local.observationSpace());
            assertThat(remote.reset(Reset.seeded(3))).isEqualTo(local.reset(Reset.seeded(3)));
            for (int i = 0; i < 500; i++) {
                NdArray action = floats(random.nextFloat(), random.nextFloat());
                assertThat(remote.step(action)).isEqualTo(local.step(action));
            }
            assertThat(remote.render()).isEqualTo(local.render());
        }
    }

    @Test
    void everyOtherKindHasAProxy() {
        try (EnvServer server = Envs.builder()
                        .host("sim", new Samples.Sim())
                        .host("pilot", new Samples.Pilot())
                        .host("same", new Samples.Same())
                        .serve(Samples.LOOPBACK);
                EnvClient client = Envs.connect(server.address())) {
            Env<NdArray, NdArray> sim = client.env("sim");
            assertThat(sim.reload(Reset.DEFAULT).observation()).isEqualTo(floats(1));
            sim.node().setNextAction(List.of(0.5));
            sim.node().postEnvironmentStep(10, sim.world().step());
            assertThat(sim.node().reward()).isEqualTo((double) 0.01f);

            Policy<NdArray, NdArray> pilot = client.policy("pilot");
            pilot.reset(null, floats(0.5f), Reset.DEFAULT);
            pilot.observeTransition(pilot.action(), floats(0.25f), Double.NaN);
            assertThat(pilot.action()).isEqualTo(floats(-0.25f));
            assertThat(pilot.visualizeAction(Rover.picture(0, 2, 2), floats(0), floats(0)))
                    .isEqualTo(Rover.picture(0, 2, 2));

            assertThat(client.transformation("same").transform(Samples.UNIT, floats(1)))
                    .isEqualTo(floats(1));
            assertThat(client.transformation("same").targetSpace(Samples.UNIT)).isEqualTo(Samples.UNIT);
        }
    }

    @Test
    void aProxyCanBeHostedInTurn() {
        try (EnvServer far = Envs.serve(Samples.LOOPBACK, "rover", new Rover());
                EnvClient relay = Envs.connect(far.address());
                EnvServer near = Envs.serve(Samples.LOOPBACK, "rover", relay.resource("rover"));
                EnvClient client = Envs.connect(near.address())) {
            client.env("rover").reset(Reset.DEFAULT.with("top_speed", 2.0));

            assertThat(client.env("rover").actionSpace()).isEqualTo(BoxSpace.of(DType.FLOAT32, -2, 2, 2));
            assertThat(client.env("rover").step(floats(1, 0))).isEqualTo(new Rover().step(floats(1, 0)));
        }
    }

    @Test
    void imagesLandOffTheHeapAlsoFromJpeg() {
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "rover", new Rover());
                EnvClient client = Envs.builder()
                        .arrayBackend(ArrayBackend.offHeap(), null)
                        .jpeg(90)
                        .connect(server.address())) {
            Map<String, NdArray> seen =
                    client.<Map<String, NdArray>, NdArray>env("rover").reset().observation();

            assertThat(seen.values()).allMatch(NdArray::isDirect);
            assertThat(Samples.distance(seen.get("camera"), Rover.picture(0, 8, 8)))
                    .isBetween(1, 8);
        }
    }
}
