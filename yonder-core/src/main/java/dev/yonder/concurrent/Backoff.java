package dev.yonder.concurrent;

import dev.yonder.api.NotRunException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Pauses between tries to connect. They double, and are random so that a server's clients do not return as one. */
public final class Backoff {
    private static final long SHORTEST = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST = TimeUnit.SECONDS.toNanos(1);

    private long ceiling = SHORTEST;

    /** Tries {@code connect} for as long as {@code patience} lasts, unless waiting cannot cure its failure. */
    public static <T> T persist(Duration patience, Supplier<T> connect) {
        Deadline deadline = Deadline.forCall(patience);
        Backoff backoff = new Backoff();
        while (true) {
            try {
                return connect.get();
            } catch (NotRunException e) {
                if (deadline.hasPassed()) {
                    throw new NotRunException(
                            e.getMessage() + "; gave up after waitForServer (" + Durations.text(patience) + ")", e);
                }
                try {
                    TimeUnit.NANOSECONDS.sleep(Math.min(backoff.nextNanos(), deadline.remainingNanos()));
                } catch (InterruptedException interrupt) {
                    Thread.currentThread().interrupt();
                    throw new NotRunException(e.getMessage() + "; interrupted while waiting for it", interrupt);
                }
            }
        }
    }

    public long nextNanos() {
        long pause = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling);
        ceiling = Math.min(2 * ceiling, LONGEST);
        return pause;
    }
}
