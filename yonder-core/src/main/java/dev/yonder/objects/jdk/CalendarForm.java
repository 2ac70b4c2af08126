package dev.yonder.objects.jdk;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * The form of a calendar. Asking one for its time settles the fields that were set, so that 31 February becomes a day in
 * March. It is therefore read through clones, and what is unsettled is carried too.
 */
@SuppressWarnings("JavaUtilDate") // Carrying it is the job.
final class CalendarForm {
    // The elements of a state.
    private static final int TIME = 0;
    private static final int LENIENT = 1;
    private static final int FIRST_DAY = 2;
    private static final int MINIMAL_DAYS = 3;
    private static final int GREGORIAN_CHANGE = 4;
    private static final int ZONE_IS_SIMPLE = 5;
    private static final int ZONE_OFFSET = 6;
    private static final int UNSET_FIELDS = 7;
    private static final int HAS_TIME = 8;
    private static final int UNSETTLED_FIELDS = 9;
    private static final int ZONE_ID = UNSETTLED_FIELDS + Calendar.FIELD_COUNT;

    private static final long SETTLED = Long.MIN_VALUE;
    private static final List<Integer> DATE_AND_TIME = List.of(
            Calendar.YEAR,
            Calendar.MONTH,
            Calendar.DAY_OF_MONTH,
            Calendar.HOUR_OF_DAY,
            Calendar.MINUTE,
            Calendar.SECOND,
            Calendar.MILLISECOND);

    /** The fields in a calendar's text, in the order of their numbers. Nothing else shows them as they were set. */
    private static final Pattern FIELD = Pattern.compile(",[A-Z_]+=(-?\\d+|\\?)");

    private CalendarForm() {}

    static StateForm of(String type) {
        return StateForm.of(
                        Calendar.class,
                        long[].class,
                        () -> new Calendar.Builder().setCalendarType(type).build(),
                        CalendarForm::read,
                        CalendarForm::write)
                .rearranging();
    }

    private static long[] read(Calendar calendar) {
        TimeZone zone = calendar.getTimeZone();
        boolean isSimple = zone.getClass() == SimpleTimeZone.class && !zone.useDaylightTime();
        if (!isSimple && !(Classes.isJdk(zone.getClass()) && zone.equals(TimeZone.getTimeZone(zone.getID())))) {
            throw new RefusedException("a Calendar cannot cross with a time zone"
                    + " that has rules of its own; give it one from TimeZone.getTimeZone");
        }
        long[] state = new long[ZONE_ID];
        state[TIME] = timeAfter(calendar, unchanged -> {});
        state[LENIENT] = calendar.isLenient() ? 1 : 0;
        state[FIRST_DAY] = calendar.getFirstDayOfWeek();
        state[MINIMAL_DAYS] = calendar.getMinimalDaysInFirstWeek();
        state[GREGORIAN_CHANGE] = calendar instanceof GregorianCalendar gregorian
                ? gregorian.getGregorianChange().getTime()
                : 0;
        state[ZONE_IS_SIMPLE] = isSimple ? 1 : 0;
        state[ZONE_OFFSET] = zone.getRawOffset();
        for (int field = 0; field < Calendar.FIELD_COUNT; field++) {
            state[UNSET_FIELDS] |= calendar.isSet(field) ? 0 : 1L << field;
        }
        state[HAS_TIME] = calendar.toString().contains("[time=?") ? 0 : 1;
        readUnsettled(calendar, state);
        return LongStream.concat(Arrays.stream(state), zone.getID().chars().asLongStream())
                .toArray();
    }

    private static void readUnsettled(Calendar calendar, long[] state) {
        Arrays.fill(state, UNSETTLED_FIELDS, ZONE_ID, SETTLED);
        Calendar strict = (Calendar) calendar.clone();
        strict.setLenient(false);
        try {
            long unused = strict.getTimeInMillis();
        } catch (IllegalArgumentException overflows) {
            Matcher shown = FIELD.matcher(calendar.toString());
            for (int field = 0; field < Calendar.FIELD_COUNT && shown.find(); field++) {
                if (DATE_AND_TIME.contains(field) && calendar.isSet(field)) {
                    state[UNSETTLED_FIELDS + field] = Long.parseLong(shown.group(1));
                }
            }
        }
    }

    private static void write(Calendar calendar, long[] state) {
        StringBuilder id = new StringBuilder();
        Arrays.stream(state, ZONE_ID, state.length).forEach(letter -> id.append((char) letter));
        calendar.setTimeZone(
                state[ZONE_IS_SIMPLE] != 0
                        ? new SimpleTimeZone((int) state[ZONE_OFFSET], id.toString())
                        : TimeZone.getTimeZone(id.toString()));
        if (calendar instanceof GregorianCalendar gregorian) {
            gregorian.setGregorianChange(new Date(state[GREGORIAN_CHANGE]));
        }
        calendar.setFirstDayOfWeek((int) state[FIRST_DAY]);
        calendar.setMinimalDaysInFirstWeek((int) state[MINIMAL_DAYS]);
        calendar.clear();
        calendar.setTimeInMillis(state[TIME]);
        // In an hour that a change of the clocks repeats, the fields alone would give another time.
        if (timeAfter(calendar, clone -> unsettle(clone, state)) == state[TIME]) {
            unsettle(calendar, state);
        }
        if (state[HAS_TIME] != 0) {
            // This also computes fields that are not set, which some of the JDK's methods read all the same.
            calendar.setLenient(true);
            long unused = calendar.getTimeInMillis();
        }
        calendar.setLenient(state[LENIENT] != 0);
    }

    private static void unsettle(Calendar calendar, long[] state) {
        for (int field = 0; field < Calendar.FIELD_COUNT; field++) {
            if (state[UNSETTLED_FIELDS + field] != SETTLED) {
                calendar.set(field, (int) state[UNSETTLED_FIELDS + field]);
            } else if ((state[UNSET_FIELDS] & 1L << field) != 0) {
                calendar.clear(field);
            }
        }
    }

    private static long timeAfter(Calendar calendar, Consumer<Calendar> change) {
        Calendar clone = (Calendar) calendar.clone();
        clone.setLenient(true);
        change.accept(clone);
        return clone.getTimeInMillis();
    }
}
