package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Connection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A chain of calls goes from A to B to C and back to A, each hop on a connection of its own. */
class RingTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Station {
        void leadTo(String address);

        /** Returns, for each stop, how often the thread that ran it held the station's lock. */
        String travel(int hops);
    }

    static final class LockingStation implements Station {
        private final ReentrantLock lock = new ReentrantLock();
        private volatile Connection connection;

        @Override
        public void leadTo(String address) {
            if (connection != null) {
                connection.close();
            }
            connection = address == null ? null : Yonder.connect(address);
        }

        @Override
        public String travel(int hops) {
            if (!lock.tryLock()) {
                return "locked out";
            }
            try {
                return lock.getHoldCount()
                        + (hops == 0 ? "" : connection.root(Station.class).travel(hops - 1));
            } finally {
                lock.unlock();
            }
        }
    }

    private String serve(Station station) {
        return peers.add(Yonder.serve(Peers.ANY_PORT, Station.class, station)).address();
    }

    private Station stationAt(String address) {
        return peers.add(Yonder.connect(address)).root(Station.class);
    }

    @Test
    void inOneJvm() {
        goRound(serve(new LockingStation()), serve(new LockingStation()));
    }

    @Test
    void acrossThreeJvms() throws IOException {
        try (OtherJvm b = new OtherJvm(Station.class, LockingStation.class);
                OtherJvm c = new OtherJvm(Station.class, LockingStation.class)) {
            goRound(b.address(), c.address());
        }
    }

    private void goRound(String addressOfB, String addressOfC) {
        Station a = new LockingStation();
        String addressOfA = serve(a);
        Station b = stationAt(addressOfB);
        Station c = stationAt(addressOfC);
        a.leadTo(addressOfB);
        b.leadTo(addressOfC);
        c.leadTo(addressOfA);
        try {
            assertThat(a.travel(9)).as("from A's own thread").isEqualTo("1112223334");
            assertThat(b.travel(9)).as("from inside B's guard").isEqualTo("1112223334");
        } finally {
            List.of(a, b, c).forEach(station -> station.leadTo(null));
        }
    }
}
