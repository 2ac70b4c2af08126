package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.form;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The forms of {@code java.sql}, apart from the rest because that module may be absent. */
@SuppressWarnings("JavaUtilDate") // Carrying these types is the job.
final class SqlForms {
    private SqlForms() {}

    static @Nullable ValueForm named(String kind) {
        return switch (kind) {
            case "java.sql.Date" -> form(Date.class, Date::getTime, d -> new Date(d.int64()));
            case "java.sql.Time" -> form(Time.class, Time::getTime, d -> new Time(d.int64()));
            case "java.sql.Timestamp" ->
                form(Timestamp.class, v -> TimeForms.writeInstant(v.toInstant()), SqlForms::readTimestamp);
            default -> null;
        };
    }

    private static Timestamp readTimestamp(CheckedData data) {
        Instant instant = TimeForms.readInstant(data);
        Timestamp timestamp = Timestamp.from(instant);
        ValueForm.require(timestamp.toInstant().equals(instant), "it is beyond the range of Timestamp");
        return timestamp;
    }
}
