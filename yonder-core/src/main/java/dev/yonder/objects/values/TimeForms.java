package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.form;
import static dev.yonder.objects.values.ValueForm.list;
import static dev.yonder.objects.values.ValueForm.text;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.Chronology;
import java.time.chrono.HijrahChronology;
import java.time.chrono.HijrahDate;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.time.chrono.JapaneseDate;
import java.time.chrono.JapaneseEra;
import java.time.chrono.MinguoChronology;
import java.time.chrono.MinguoDate;
import java.time.chrono.ThaiBuddhistChronology;
import java.time.chrono.ThaiBuddhistDate;
import java.time.temporal.ValueRange;
import java.time.temporal.WeekFields;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/** The forms of {@code java.time}: ISO 8601 text where that is exact, numbers elsewhere. */
final class TimeForms {
    private TimeForms() {}

    static @Nullable ValueForm named(String kind) {
        return switch (kind) {
            case "java.time.Instant" -> form(Instant.class, TimeForms::writeInstant, TimeForms::readInstant);
            case "java.time.Duration" ->
                form(
                        Duration.class,
                        v -> list(v.getSeconds(), v.getNano()),
                        d -> Duration.ofSeconds(d.sized(2).int64(0), nanos(d.at(1))));
            case "java.time.Period" ->
                form(
                        Period.class,
                        v -> list(v.getYears(), v.getMonths(), v.getDays()),
                        d -> Period.of(d.sized(3).int32(0), d.int32(1), d.int32(2)));
            case "java.time.LocalDate" -> text(LocalDate.class, LocalDate::parse);
            case "java.time.LocalTime" -> text(LocalTime.class, LocalTime::parse);
            case "java.time.LocalDateTime" -> text(LocalDateTime.class, LocalDateTime::parse);
            case "java.time.OffsetTime" -> text(OffsetTime.class, OffsetTime::parse);
            case "java.time.OffsetDateTime" -> text(OffsetDateTime.class, OffsetDateTime::parse);
            case "java.time.ZonedDateTime" ->
                form(
                        ZonedDateTime.class,
                        v -> list(v.toOffsetDateTime().toString(), v.getZone().getId()),
                        TimeForms::readZoned);
            case "java.time.Year" -> form(Year.class, Year::getValue, d -> Year.of(d.int32()));
            case "java.time.YearMonth" ->
                form(
                        YearMonth.class,
                        v -> list(v.getYear(), v.getMonthValue()),
                        d -> YearMonth.of(d.sized(2).int32(0), d.int32(1)));
            case "java.time.MonthDay" -> text(MonthDay.class, MonthDay::parse);
            case "java.time.ZoneId" -> text(ZoneId.class, ZoneId::of);
            case "java.time.ZoneOffset" -> text(ZoneOffset.class, ZoneOffset::of);
            case "java.time.chrono.HijrahDate" -> date(HijrahDate.class);
            case "java.time.chrono.JapaneseDate" -> date(JapaneseDate.class);
            case "java.time.chrono.MinguoDate" -> date(MinguoDate.class);
            case "java.time.chrono.ThaiBuddhistDate" -> date(ThaiBuddhistDate.class);
            case "java.time.chrono.IsoChronology" -> chronology(IsoChronology.class);
            case "java.time.chrono.HijrahChronology" -> chronology(HijrahChronology.class);
            case "java.time.chrono.JapaneseChronology" -> chronology(JapaneseChronology.class);
            case "java.time.chrono.MinguoChronology" -> chronology(MinguoChronology.class);
            case "java.time.chrono.ThaiBuddhistChronology" -> chronology(ThaiBuddhistChronology.class);
            case "java.time.chrono.JapaneseEra" ->
                form(JapaneseEra.class, JapaneseEra::getValue, d -> JapaneseEra.of(d.int32()));
            case "java.time.temporal.ValueRange" ->
                form(
                        ValueRange.class,
                        v -> list(v.getMinimum(), v.getLargestMinimum(), v.getSmallestMaximum(), v.getMaximum()),
                        TimeForms::readRange);
            case "java.time.temporal.WeekFields" ->
                form(
                        WeekFields.class,
                        v -> list(v.getFirstDayOfWeek().getValue(), v.getMinimalDaysInFirstWeek()),
                        d -> WeekFields.of(DayOfWeek.of(d.sized(2).int32(0)), d.int32(1)));
            case "java.time.zone.ZoneOffsetTransition" ->
                form(ZoneOffsetTransition.class, TimeForms::writeTransition, TimeForms::readTransition);
            default -> null;
        };
    }

    static Object writeInstant(Instant instant) {
        return list(instant.getEpochSecond(), instant.getNano());
    }

    static Instant readInstant(CheckedData data) {
        return Instant.ofEpochSecond(data.sized(2).int64(0), nanos(data.at(1)));
    }

    private static int nanos(CheckedData data) {
        return data.within(0, 999_999_999);
    }

    /** Strict, so that peers whose zone rules differ get a refusal and not another time. */
    private static ZonedDateTime readZoned(CheckedData data) {
        OffsetDateTime time = OffsetDateTime.parse(data.sized(2).name(0));
        return ZonedDateTime.ofStrict(time.toLocalDateTime(), time.getOffset(), ZoneId.of(data.name(1)));
    }

    private static <T extends ChronoLocalDate> ValueForm date(Class<T> type) {
        return form(
                type,
                v -> list(v.getChronology().getId(), v.toEpochDay()),
                d -> type.cast(Chronology.of(d.sized(2).name(0)).dateEpochDay(d.int64(1))));
    }

    private static <T extends Chronology> ValueForm chronology(Class<T> type) {
        return text(type, id -> type.cast(Chronology.of(id)));
    }

    private static ValueRange readRange(CheckedData data) {
        return ValueRange.of(data.sized(4).int64(0), data.int64(1), data.int64(2), data.int64(3));
    }

    private static Object writeTransition(ZoneOffsetTransition transition) {
        return list(
                transition
                        .getDateTimeBefore()
                        .atOffset(transition.getOffsetBefore())
                        .toString(),
                transition.getOffsetAfter().getId());
    }

    private static ZoneOffsetTransition readTransition(CheckedData data) {
        OffsetDateTime before = OffsetDateTime.parse(data.sized(2).name(0));
        return ZoneOffsetTransition.of(before.toLocalDateTime(), before.getOffset(), ZoneOffset.of(data.name(1)));
    }
}
