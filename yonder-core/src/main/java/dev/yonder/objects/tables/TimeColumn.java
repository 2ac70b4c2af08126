package dev.yonder.objects.tables;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The times that cross as an array of ticks. Each is a span of seconds and nanoseconds, for most from 1970. */
enum TimeColumn {
    DATE(LocalDate.class),
    DATETIME(LocalDateTime.class),
    INSTANT(Instant.class),
    DURATION(Duration.class);

    static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final TimeColumn[] ALL = values();

    private final Class<?> type;

    TimeColumn(Class<?> type) {
        this.type = type;
    }

    static @Nullable TimeColumn of(Class<?> type) {
        for (TimeColumn column : ALL) {
            if (column.type == type) {
                return column;
            }
        }
        return null;
    }

    static @Nullable TimeColumn named(String name) {
        for (TimeColumn column : ALL) {
            if (column.wireName().equals(name)) {
                return column;
            }
        }
        return null;
    }

    String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The {@code unit} is a second or a part of one, in nanoseconds. */
    Object fromTicks(long ticks, long unit) {
        long perSecond = NANOS_PER_SECOND / unit;
        long seconds = Math.floorDiv(ticks, perSecond);
        int nanos = (int) (Math.floorMod(ticks, perSecond) * unit);
        return switch (this) {
            case DATE -> LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_PER_DAY));
            case DATETIME -> LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
            case INSTANT -> Instant.ofEpochSecond(seconds, nanos);
            case DURATION -> Duration.ofSeconds(seconds, nanos);
        };
    }

    /** Whether {@code datetime} reaches that far, which for dates is from the year 1 to 9999. */
    boolean isInPython(long seconds) {
        return this == DURATION ? seconds != Long.MIN_VALUE : seconds >= -62_135_596_800L && seconds < 253_402_300_800L;
    }

    long seconds(Object time) {
        return switch (this) {
            case DATE -> ((LocalDate) time).toEpochDay() * SECONDS_PER_DAY;
            case DATETIME -> ((LocalDateTime) time).toEpochSecond(ZoneOffset.UTC);
            case INSTANT -> ((Instant) time).getEpochSecond();
            case DURATION -> ((Duration) time).toSeconds();
        };
    }

    @SuppressWarnings({"JavaDurationGetSecondsGetNano", "JavaInstantGetSecondsGetNano", "JavaLocalDateTimeGetNano"})
    int nanos(Object time) {
        return switch (this) {
            case DATE -> 0;
            case DATETIME -> ((LocalDateTime) time).getNano();
            case INSTANT -> ((Instant) time).getNano();
            case DURATION -> ((Duration) time).getNano();
        };
    }
}
