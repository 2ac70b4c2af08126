package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.value.NdArray;
import java.util.Map;
import java.util.SplittableRandom;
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
}
