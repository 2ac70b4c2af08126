package dev.yonder.link.io;

import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class TrafficRaces {
    @Test
    void aHeartbeatBetweenTheTimersLookAndItsClearingOfTheFlagIsSeen() {
        check(() -> {
            Traffic traffic = new Traffic();
            AtomicBoolean seen = new AtomicBoolean();
            race(() -> seen.set(traffic.takeHeard()), traffic::noteHeard);
            assertTrue(seen.get() || traffic.takeHeard());
            assertFalse(traffic.takeHeard());
        });
    }

    @Test
    void aUseBetweenTheTimersLookAndItsClearingOfTheFlagIsSeen() {
        check(() -> {
            Traffic traffic = new Traffic();
            AtomicBoolean seen = new AtomicBoolean();
            race(() -> seen.set(traffic.takeUsed()), traffic::noteUsed);
            assertTrue(seen.get() || traffic.takeUsed());
            assertFalse(traffic.takeUsed());
        });
    }
}
