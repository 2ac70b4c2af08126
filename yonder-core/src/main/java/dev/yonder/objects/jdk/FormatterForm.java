package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.Chronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DecimalStyle;
import java.time.format.FormatStyle;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form of a {@code DateTimeFormatter} that is one of its constants, has a localized style, or was made from a
 * pattern. It does not tell which, so that is worked out from its {@code toString}, and checked.
 */
final class FormatterForm {
    /** Those that no pattern gives, by their text. */
    private static final Map<String, DateTimeFormatter> NAMED = new HashMap<>();

    /** The letters of a pattern, by their text. */
    private static final Map<String, String> LETTERS = new HashMap<>(Map.of("[", "[", "]", "]", "''", "''"));

    private static final int MOST_LETTERS = 9;

    static {
        List.of(
                        DateTimeFormatter.BASIC_ISO_DATE,
                        DateTimeFormatter.ISO_DATE,
                        DateTimeFormatter.ISO_DATE_TIME,
                        DateTimeFormatter.ISO_INSTANT,
                        DateTimeFormatter.ISO_LOCAL_DATE,
                        DateTimeFormatter.ISO_LOCAL_DATE_TIME,
                        DateTimeFormatter.ISO_LOCAL_TIME,
                        DateTimeFormatter.ISO_OFFSET_DATE,
                        DateTimeFormatter.ISO_OFFSET_DATE_TIME,
                        DateTimeFormatter.ISO_OFFSET_TIME,
                        DateTimeFormatter.ISO_ORDINAL_DATE,
                        DateTimeFormatter.ISO_TIME,
                        DateTimeFormatter.ISO_WEEK_DATE,
                        DateTimeFormatter.ISO_ZONED_DATE_TIME,
                        DateTimeFormatter.RFC_1123_DATE_TIME)
                .forEach(FormatterForm::name);
        for (FormatStyle style : FormatStyle.values()) {
            name(DateTimeFormatter.ofLocalizedDate(style));
            name(DateTimeFormatter.ofLocalizedTime(style));
            List.of(FormatStyle.values()).forEach(time -> name(DateTimeFormatter.ofLocalizedDateTime(style, time)));
        }
        for (char letter : "GuyDMLdQqYwWEecFaBhKkHmsSAnNVvzOXxZ".toCharArray()) {
            for (int count = 1; count <= MOST_LETTERS; count++) {
                String letters = String.valueOf(letter).repeat(count);
                try {
                    LETTERS.putIfAbsent(DateTimeFormatter.ofPattern(letters).toString(), letters);
                } catch (IllegalArgumentException tooManyOrTooFew) {
                    // Another count may do.
                }
            }
        }
    }

    private FormatterForm() {}

    /** Returns null for a formatter that only a builder can make. */
    static @Nullable List<?> headerOf(DateTimeFormatter formatter) {
        String text = formatter.toString();
        String source = NAMED.containsKey(text) ? text : patternOf(text);
        List<?> header = Arrays.asList(
                DateTimeFormatter.class.getName(),
                source,
                formatter.getLocale().toLanguageTag(),
                formatter.getResolverStyle().name(),
                formatter.getZone() == null ? null : formatter.getZone().getId(),
                formatter.getChronology() == null
                        ? null
                        : formatter.getChronology().getId());
        try {
            return source != null && areAlike(formatter, build(header)) ? header : null;
        } catch (IllegalArgumentException | DateTimeException notThatPattern) {
            return null;
        }
    }

    static StateForm open(List<?> header) {
        return StateForm.fixed(DateTimeFormatter.class, () -> build(Expect.list(header, 6)));
    }

    private static void name(DateTimeFormatter formatter) {
        NAMED.put(formatter.toString(), formatter);
    }

    private static DateTimeFormatter build(List<?> header) {
        String source = Expect.string(header.get(1));
        return Objects.requireNonNullElseGet(NAMED.get(source), () -> DateTimeFormatter.ofPattern(source))
                .withLocale(Locale.forLanguageTag(Expect.string(header.get(2))))
                .withResolverStyle(ResolverStyle.valueOf(Expect.string(header.get(3))))
                .withZone(header.get(4) == null ? null : ZoneId.of(Expect.string(header.get(4))))
                .withChronology(header.get(5) == null ? null : Chronology.of(Expect.string(header.get(5))));
    }

    private static @Nullable String patternOf(String text) {
        StringBuilder pattern = new StringBuilder();
        for (String rest = text; !rest.isEmpty(); ) {
            String next = LETTERS.keySet().stream()
                    .filter(rest::startsWith)
                    .max(Comparator.comparingInt(String::length))
                    .orElse(rest.startsWith("'") ? rest.substring(0, rest.indexOf('\'', 1) + 1) : "");
            if (next.isEmpty()) {
                return null;
            }
            // Quotes round each of two neighbours would read as an apostrophe.
            pattern.append(LETTERS.getOrDefault(next, next.matches("'[-:/., ]'") ? next.substring(1, 2) : next));
            rest = rest.substring(next.length());
        }
        return pattern.toString();
    }

    /** The text leaves out the words that a builder was given for months and days, so those are tried. */
    private static boolean areAlike(DateTimeFormatter one, DateTimeFormatter other) {
        ZonedDateTime start = ZonedDateTime.of(2024, 1, 2, 3, 4, 5, 6, ZoneId.of("Europe/Paris"));
        return one.toString().equals(other.toString())
                && one.getLocale().equals(other.getLocale())
                && one.getResolverFields() == null
                && one.getDecimalStyle().equals(DecimalStyle.STANDARD)
                && IntStream.range(0, 12)
                        .mapToObj(i -> start.plusDays(31L * i).plusHours(i))
                        .allMatch(time -> one.format(time).equals(other.format(time)));
    }
}
