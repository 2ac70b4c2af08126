package dev.yonder.concurrent;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Time limits as users give them, which may be as long as {@code ChronoUnit.FOREVER}. */
public final class Durations {
    private Durations() {}

    /** Saturates where {@link Duration#toNanos} would throw. */
    public static long nanos(Duration time) {
        return TimeUnit.NANOSECONDS.convert(time);
    }

    public static String text(Duration time) {
        long millis = TimeUnit.MILLISECONDS.convert(time);
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }
}
