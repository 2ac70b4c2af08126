package dev.yonder.bench.harness;

import java.time.Duration;

/**
 * How long to spend on each figure.
 *
 * @param warmUp the longest warm-up; it ends sooner once the JIT compiler rests
 * @param lap the length of one contender's turn in a round
 */
public record Effort(Duration warmUp, int rounds, Duration lap) {
    /** For figures to publish. */
    public static final Effort FULL = new Effort(Duration.ofSeconds(3), 5, Duration.ofMillis(150));

    /** For a first look: not all code is compiled yet. */
    public static final Effort QUICK = new Effort(Duration.ofMillis(100), 2, Duration.ofMillis(25));

    /** Returns how long a process may take to answer before it counts as hung. */
    Duration patience() {
        return lap.plusSeconds(30);
    }
}
