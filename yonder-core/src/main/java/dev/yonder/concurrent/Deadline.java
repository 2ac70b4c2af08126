package dev.yonder.concurrent;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The moment at which a caller stops waiting. */
public final class Deadline {
    public static final Deadline NEVER = new Deadline(0);

    /** Far enough to mean never, and near enough not to overflow. */
    private static final long FOREVER = Long.MAX_VALUE / 4;

    private static final ThreadLocal<Deadline> INHERITED = ThreadLocal.withInitial(() -> NEVER);

    /** Spares programs without deadlines the thread-local. A thread always sees its own write. */
    private static boolean everLimited;

    private final long nanoTime;

    private Deadline(long nanoTime) {
        this.nanoTime = nanoTime;
    }

    public static Deadline after(@Nullable Duration time) {
        return time == null ? NEVER : afterNanos(Durations.nanos(time));
    }

    /** The sooner of {@code time} from now, if given, and the deadline that this thread works under. */
    public static Deadline forCall(@Nullable Duration time) {
        return everLimited ? after(time).orSooner(INHERITED.get()) : after(time);
    }

    /** Runs {@code work} with this deadline on every call that it makes, unless one around it is sooner. */
    public void limit(Runnable work) {
        if (this == NEVER) {
            work.run();
            return;
        }
        everLimited = true;
        Deadline outer = INHERITED.get();
        INHERITED.set(orSooner(outer));
        try {
            work.run();
        } finally {
            INHERITED.set(outer);
        }
    }

    /** The same, for work with a result. */
    public <T extends @Nullable Object> T compute(Supplier<T> work) {
        List<T> result = new ArrayList<>(1);
        limit(() -> result.add(work.get()));
        return result.get(0);
    }

    public static Deadline afterNanos(long nanos) {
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
