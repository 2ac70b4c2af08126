package dev.yonder.link;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The moment at which a caller stops waiting. */
public final class Deadline {
    public static final Deadline NEVER = new Deadline(0);

    /** Far enough to mean never, and near enough not to overflow. */
    private static final long FOREVER = Long.MAX_VALUE / 4;

    private final long nanoTime;

    private Deadline(long nanoTime) {
        this.nanoTime = nanoTime;
    }

    public static Deadline after(@Nullable Duration time) {
        return time == null ? NEVER : afterNanos(Durations.nanos(time));
    }

    /** The limit that the calls which this thread is serving, and {@link #limit}, put on the calls that it makes. */
    public static Deadline inherited() {
        return Strand.current().deadline;
    }

    /** Runs {@code work} with this deadline as the {@link #inherited} one, unless that is sooner. */
    public <T> T limit(Supplier<T> work) {
        Strand strand = Strand.current();
        Deadline outer = strand.deadline;
        strand.deadline = orSooner(outer);
        try {
            return work.get();
        } finally {
            strand.deadline = outer;
        }
    }

    static Deadline afterNanos(long nanos) {
        return new Deadline(System.nanoTime() + Math.max(0, Math.min(nanos, FOREVER)));
    }

    public long remainingNanos() {
        return this == NEVER ? FOREVER : nanoTime - System.nanoTime();
    }

    public boolean hasPassed() {
        return remainingNanos() <= 0;
    }

    public Deadline orSooner(Deadline other) {
        return other == NEVER || (this != NEVER && nanoTime - other.nanoTime <= 0) ? this : other;
    }
}
