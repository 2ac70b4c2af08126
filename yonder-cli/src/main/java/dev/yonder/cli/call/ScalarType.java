package dev.yonder.cli.call;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Decimal;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type that one word can be read as. */
record ScalarType(Class<?> type, @Nullable Class<?> primitive, String example, Function<String, ?> parser) {
    private static final List<ScalarType> ALL = List.of(
            new ScalarType(Boolean.class, boolean.class, "true or false", ScalarType::bool),
            new ScalarType(Integer.class, int.class, "-2147483648 to 2147483647", Integer::valueOf),
            new ScalarType(Long.class, long.class, "a whole number of up to 64 bits", Long::valueOf),
            new ScalarType(Short.class, short.class, "-32768 to 32767", Short::valueOf),
            new ScalarType(Byte.class, byte.class, "-128 to 127", Byte::valueOf),
            new ScalarType(BigInteger.class, null, "a whole number", BigInteger::new),
            new ScalarType(
                    Double.class,
                    double.class,
                    "such as 1.5 or 2e-3",
                    text -> fraction(text, Double.class, Double::valueOf)),
            new ScalarType(
                    Float.class,
                    float.class,
                    "such as 1.5, from 1.4e-45 to 3.4e38",
                    text -> fraction(text, Float.class, Float::valueOf)),
            new ScalarType(BigDecimal.class, null, "such as 1.50", BigDecimal::new),
            new ScalarType(String.class, null, "text in double quotes", text -> text),
            new ScalarType(CharSequence.class, null, "text in double quotes", text -> text),
            new ScalarType(
                    Character.class, char.class, "one character", text -> text.length() == 1 ? text.charAt(0) : null),
            new ScalarType(
                    UUID.class, null, "36 characters", text -> text.length() == 36 ? UUID.fromString(text) : null),
            new ScalarType(Instant.class, null, "such as 2027-01-31T12:00:00Z", Instant::parse),
            new ScalarType(Date.class, null, "such as 2027-01-31T12:00:00Z", text -> Date.from(Instant.parse(text))),
            new ScalarType(LocalDate.class, null, "such as 2027-01-31", LocalDate::parse),
            new ScalarType(LocalTime.class, null, "such as 12:00", LocalTime::parse),
            new ScalarType(LocalDateTime.class, null, "such as 2027-01-31T12:00", LocalDateTime::parse),
            new ScalarType(OffsetDateTime.class, null, "such as 2027-01-31T12:00+01:00", OffsetDateTime::parse),
            new ScalarType(ZonedDateTime.class, null, "such as 2027-01-31T12:00Z[UTC]", ZonedDateTime::parse),
            new ScalarType(YearMonth.class, null, "such as 2027-01", YearMonth::parse),
            new ScalarType(Duration.class, null, "such as PT1M30S", Duration::parse),
            new ScalarType(Period.class, null, "such as P3D", Period::parse),
            new ScalarType(ZoneId.class, null, "such as Europe/Paris", ZoneId::of),
            new ScalarType(Charset.class, null, "such as UTF-8", Charset::forName),
            new ScalarType(Path.class, null, "a path on the server", Path::of),
            new ScalarType(File.class, null, "a path on the server", File::new),
            new ScalarType(URI.class, null, "such as file:///tmp/a", URI::create),
            new ScalarType(Pattern.class, null, "a regular expression", Pattern::compile));

    static @Nullable ScalarType named(TypeName name) {
        for (ScalarType scalar : ALL) {
            if (scalar.type.getSimpleName().equals(name.text()) || scalar.isPrimitive(name)) {
                return scalar;
            }
        }
        return null;
    }

    boolean isPrimitive(TypeName name) {
        return primitive != null && primitive.getName().equals(name.text());
    }

    /** Whether JSON has no form of its own for this type, so that a word for it is never taken for JSON. */
    boolean isText() {
        return type != Boolean.class && !Number.class.isAssignableFrom(type);
    }

    /** Returns null if {@code text} is not of this type. */
    @Nullable
    Object parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException | RefusedException e) {
            return null;
        }
    }

    private static @Nullable Boolean bool(String text) {
        return (text.equals("true") || text.equals("false")) ? Boolean.valueOf(text) : null;
    }

    /** Java's own parser would read "5d" as five, and what is out of range as infinity or zero. */
    private static Number fraction(String text, Class<?> type, Function<String, Number> ofWord) {
        return text.endsWith("Infinity") || text.equals("NaN") ? ofWord.apply(text) : new Decimal(text).readAs(type);
    }
}
