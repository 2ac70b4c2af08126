package dev.yonder.bench.child;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The commands of a client. One in another language answers the same three.
 *
 * <ul>
 *   <li>{@code prepare WORKLOAD} chooses the workload, and checks one result in full.
 *   <li>{@code run NANOS PAUSE} makes calls for that long, one in each pause, and answers the nanoseconds it took.
 *   <li>{@code latencies} lists the calls of that run as {@code nanoseconds:count}.
 * </ul>
 */
public final class Driver {
    /** Finds a workload by its name. */
    public interface Loads {
        /** Sets the workload up. It is called once for each name. */
        Load named(String workload) throws Exception;
    }

    private final Loads loads;
    private final Map<String, Load> prepared = new HashMap<>();
    private final Lap lap = new Lap();
    private @Nullable Load current;

    private Driver(Loads loads) {
        this.loads = loads;
    }

    /** Answers the harness until it ends this process. */
    public static void drive(Loads loads) {
        Driver driver = new Driver(loads);
        new Commands()
                .on("prepare", words -> driver.prepare(words.get(0)))
                .on("run", words -> driver.run(Long.parseLong(words.get(0)), Long.parseLong(words.get(1)), false))
                .on("latencies", words -> driver.lap.latencies())
                .serve("ready");
    }

    private long prepare(String workload) throws Exception {
        if (!prepared.containsKey(workload)) {
            prepared.put(workload, loads.named(workload));
        }
        current = prepared.get(workload);
        return run(0, 0, true);
    }

    private long run(long nanos, long pause, boolean thorough) throws Exception {
        lap.start(nanos, pause, thorough);
        Objects.requireNonNull(current).run(lap);
        return lap.elapsed();
    }
}
