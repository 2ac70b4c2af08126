package dev.yonder.transport.shm;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.Random;
import org.junit.jupiter.api.Test;

class RingPropertiesTest {
    @Test
    void survivesRandomSchedules() {
        Random random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            byte[] schedule = new byte[random.nextInt(256)];
            random.nextBytes(schedule);
            assertThatCode(() -> RingFuzzer.fuzzerTestOneInput(schedule))
                    .as("round %d", round)
                    .doesNotThrowAnyException();
        }
    }
}
