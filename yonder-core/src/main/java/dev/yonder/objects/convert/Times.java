package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import java.nio.file.attribute.FileTime;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Python has one {@code datetime} where Java has nine classes. This converts among them, wherever nothing is lost.
 * The classes from before {@code java.time} show a time of day in the default zone, and so take a local time.
 */
@SuppressWarnings({"JavaUtilDate", "JavaLocalTimeGetNano"}) // Converting these types is the job.
public final class Times {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private static final Set<String> MOMENTS = Set.of(
            "java.time.Instant",
            "java.time.OffsetDateTime",
            "java.time.ZonedDateTime",
            "java.nio.file.attribute.FileTime",
            "java.util.Date",
            "java.util.Calendar",
            "java.util.GregorianCalendar");

    private Times() {}

    /** What JDBC reads one of its dates or times as, which only this JVM's zone can say. Null for any other value. */
    public static @Nullable Object ofSql(Object value) {
        return value instanceof Date && value.getClass().getName().startsWith("java.sql.") ? Sql.local(value) : null;
    }

    /** The point on the time line that a value stands for; null if it is a local time, or no time at all. */
    public static @Nullable ZonedDateTime moment(Object value) {
        if (value instanceof Instant instant) {
            return instant.atZone(ZoneOffset.UTC);
        } else if (value instanceof OffsetDateTime time) {
            return time.toZonedDateTime();
        } else if (value instanceof FileTime time) {
            return moment(time.toInstant());
        } else if (value instanceof Date date) {
            Object local = ofSql(date);
            return local == null || local instanceof LocalDateTime ? moment(date.toInstant()) : null;
        }
        return value instanceof ZonedDateTime time ? time : null;
    }

    /** Gives a time the zone that its sender knew for it, if {@code declared} has a use for that. */
    public static Object inZone(Object time, String zone, Class<?> declared) {
        if (declared.isInstance(time) || !MOMENTS.contains(declared.getName())) {
            return time;
        }
        ZonedDateTime moment = moment(time);
        if (moment == null) {
            LocalDateTime local = dateTime(time);
            return local == null ? time : local.atZone(ZoneId.of(zone));
        }
        if (declared != ZonedDateTime.class && !declared.isAssignableFrom(GregorianCalendar.class)) {
            return time;
        }
        ZonedDateTime zoned = moment.withZoneSameInstant(ZoneId.of(zone));
        if (!zoned.getOffset().equals(moment.getOffset())) {
            throw new RefusedException(moment + " is no time in " + zone
                    + " by this JVM's rules; convert it to UTC, or update the older time zone data");
        }
        return zoned;
    }

    /**
     * Returns null if no value of that class is ever a {@code target}.
     *
     * @throws RefusedException if this one would change
     */
    static @Nullable Object convert(Object value, Class<?> target) {
        return switch (target.getName()) {
            case "java.time.Instant" -> fromMoment(value, target, ZonedDateTime::toInstant);
            case "java.time.OffsetDateTime" -> fromMoment(value, target, ZonedDateTime::toOffsetDateTime);
            case "java.time.ZonedDateTime" -> fromMoment(value, target, time -> time);
            case "java.nio.file.attribute.FileTime" ->
                fromMoment(value, target, time -> FileTime.from(time.toInstant()));
            case "java.time.LocalDateTime" -> dateTime(value);
            case "java.time.LocalDate" -> date(value);
            case "java.time.LocalTime" -> ofSql(value) instanceof LocalTime time ? time : null;
            case "java.util.Date" -> legacy(value, target, time -> Date.from(time.toInstant()));
            case "java.util.Calendar", "java.util.GregorianCalendar" -> legacy(value, target, Times::calendar);
            case "java.util.TimeZone" -> value instanceof ZoneId zone ? timeZone(zone) : null;
            case "java.sql.Timestamp" -> Sql.timestamp(value);
            case "java.sql.Date" -> Sql.date(value);
            case "java.sql.Time" -> value instanceof LocalTime time ? Sql.time(time) : null;
            default -> null;
        };
    }

    private static @Nullable Object fromMoment(Object value, Class<?> target, Function<ZonedDateTime, Object> make) {
        ZonedDateTime moment = moment(value);
        if (moment == null && value instanceof LocalDateTime) {
            throw new RefusedException(value + " has no time zone, which " + target.getSimpleName()
                    + " needs; pass t.astimezone() for local time, or t.replace(tzinfo=timezone.utc)");
        }
        return moment == null ? null : make.apply(moment);
    }

    private static @Nullable Object legacy(Object value, Class<?> target, Function<ZonedDateTime, Object> make) {
        ZonedDateTime moment = moment(value);
        if (moment == null) {
            LocalDateTime local = dateTime(value);
            if (local == null) {
                return null;
            }
            moment = local.atZone(ZoneId.systemDefault());
            // In some zones there are days that start at one o'clock.
            requireExists(
                    value,
                    value instanceof LocalDate || moment.toLocalDateTime().equals(local));
        }
        requireWholeMillis(value, moment.getNano(), target);
        return make.apply(moment);
    }

    /** Unlike {@code GregorianCalendar.from}, it numbers weeks as the calendars that Java code makes do. */
    private static GregorianCalendar calendar(ZonedDateTime time) {
        GregorianCalendar calendar = new GregorianCalendar(timeZone(time.getZone()));
        calendar.setTimeInMillis(time.toInstant().toEpochMilli());
        return calendar;
    }

    private static TimeZone timeZone(ZoneId id) {
        TimeZone zone = TimeZone.getTimeZone(id);
        if (id instanceof ZoneOffset offset && zone.getRawOffset() != offset.getTotalSeconds() * 1000) {
            throw new RefusedException("a TimeZone cannot have the offset " + id + "; convert the time to UTC");
        }
        return zone;
    }

    private static @Nullable LocalDateTime dateTime(Object value) {
        Object local = value instanceof Date ? ofSql(value) : value;
        return local instanceof LocalDate date
                ? date.atStartOfDay()
                : local instanceof LocalDateTime time ? time : null;
    }

    /** pandas keeps a date as its midnight. */
    private static @Nullable LocalDate date(Object value) {
        LocalDateTime time = dateTime(value);
        if (time != null && !time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new RefusedException(value + " has a time of day, which a date would lose; pass t.date()");
        }
        return time == null ? null : time.toLocalDate();
    }

    private static void requireWholeMillis(Object value, int nanos, Class<?> target) {
        if (nanos % NANOS_PER_MILLI != 0) {
            throw new RefusedException(value + " is finer than the milliseconds of a " + target.getName()
                    + "; pass t.replace(microsecond=t.microsecond // 1000 * 1000)");
        }
    }

    private static void requireExists(Object local, boolean exists) {
        if (!exists) {
            throw new RefusedException(
                    local + " does not exist in this JVM's zone, " + ZoneId.systemDefault() + "; give it a time zone");
        }
    }

    /** Apart from the rest, because the module {@code java.sql} may be absent. */
    private static final class Sql {
        static @Nullable Object local(Object value) {
            if (value instanceof Timestamp time) {
                return time.toLocalDateTime();
            } else if (value instanceof Time time) {
                return time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * NANOS_PER_MILLI);
            }
            return value instanceof java.sql.Date date ? date.toLocalDate() : null;
        }

        static @Nullable Object timestamp(Object value) {
            ZonedDateTime moment = moment(value);
            if (moment != null) {
                return Timestamp.from(moment.toInstant());
            }
            LocalDateTime local = dateTime(value);
            if (local == null) {
                return null;
            }
            Timestamp timestamp = Timestamp.valueOf(local);
            requireExists(value, timestamp.toLocalDateTime().equals(local));
            return timestamp;
        }

        static @Nullable Object date(Object value) {
            LocalDate local = Times.date(value);
            if (local == null) {
                return null;
            }
            java.sql.Date date = java.sql.Date.valueOf(local);
            requireExists(value, date.toLocalDate().equals(local));
            return date;
        }

        static Object time(LocalTime local) {
            requireWholeMillis(local, local.getNano(), Time.class);
            return new Time(Time.valueOf(local).getTime() + local.getNano() / NANOS_PER_MILLI);
        }
    }
}
