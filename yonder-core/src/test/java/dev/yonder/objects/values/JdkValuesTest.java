package dev.yonder.objects.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.yonder.api.RefusedException;
import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Time;
import java.sql.Timestamp;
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
import java.util.Currency;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("JavaUtilDate") // It is among the types under test.
class JdkValuesTest {
    static Stream<Object> values() throws Exception {
        byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};
        ZonedDateTime overlap = LocalDateTime.of(2026, 10, 25, 2, 30).atZone(ZoneId.of("Europe/Berlin"));
        Timestamp before1970 = Timestamp.from(Instant.ofEpochSecond(-5, 123_456_789));
        return Stream.of(
                new BigDecimal("-1.500"),
                new BigDecimal("1E+999999999"),
                BigDecimal.valueOf(7, Integer.MIN_VALUE),
                new BigDecimal(BigInteger.TEN.pow(5_000), 3),
                new BigDecimal(BigInteger.TWO.pow(2_999), 908),
                MathContext.DECIMAL64,
                Instant.MIN,
                Instant.MAX,
                Duration.ofMillis(-500),
                Period.of(1, -14, 3),
                LocalDate.MIN,
                LocalTime.MAX,
                LocalDateTime.MAX,
                OffsetTime.MIN,
                OffsetDateTime.MIN,
                overlap,
                overlap.withLaterOffsetAtOverlap(),
                overlap.withYear(1800),
                overlap.withZoneSameInstant(ZoneOffset.UTC),
                Year.of(-20_000),
                YearMonth.of(12_345, 6),
                MonthDay.of(2, 29),
                ZoneId.of("UTC"),
                ZoneId.of("GMT+3"),
                ZoneOffset.ofTotalSeconds(-3_601),
                HijrahDate.of(1445, 1, 1),
                JapaneseDate.of(2019, 5, 1),
                MinguoDate.of(100, 1, 1),
                ThaiBuddhistDate.of(2500, 1, 1),
                IsoChronology.INSTANCE,
                HijrahChronology.INSTANCE,
                JapaneseChronology.INSTANCE,
                MinguoChronology.INSTANCE,
                ThaiBuddhistChronology.INSTANCE,
                JapaneseEra.HEISEI,
                ValueRange.of(1, 28, 31),
                WeekFields.ISO,
                overlap.getZone().getRules().nextTransition(overlap.toInstant()),
                new Date(-1),
                new java.sql.Date(1_234),
                new Time(86_400_001),
                before1970,
                TimeZone.getTimeZone("Asia/Tokyo"),
                TimeZone.getTimeZone("GMT+5:30"),
                TimeZone.getTimeZone(ZoneOffset.UTC),
                new UUID(-1, 1),
                URI.create("mailto:a@example.invalid"),
                new URI(null, null, "/a b", "é"),
                Locale.ROOT,
                Locale.CANADA_FRENCH,
                Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec"),
                new Locale("no", "NO", "NY"),
                new Locale("ja", "JP", "JP"),
                new Locale("en_US"),
                new Locale.LanguageRange("de-*", 0.5),
                StandardCharsets.UTF_8,
                Charset.forName("Shift_JIS"),
                CodingErrorAction.REPORT,
                Currency.getInstance("JPY"),
                OptionalInt.empty(),
                OptionalInt.of(0),
                OptionalLong.empty(),
                OptionalLong.of(Long.MIN_VALUE),
                OptionalDouble.empty(),
                OptionalDouble.of(Double.NaN),
                OptionalDouble.of(-0.0),
                Path.of(""),
                Path.of("a/../b c"),
                new File("/a/b"),
                FileTime.fromMillis(-1),
                InetAddress.getLoopbackAddress(),
                InetAddress.getByAddress(new byte[] {127, 0, 0, 2}),
                Inet6Address.getByAddress("scoped.invalid", new byte[16], 3),
                Inet6Address.getByAddress(null, mapped, -1),
                InetSocketAddress.createUnresolved("example.invalid", 80),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
                UnixDomainSocketAddress.of("/a.sock"),
                new X500Principal("CN=a, O=b"),
                new StackTraceElement("loader", "module", "1", "a.B", "c", null, -2),
                Runtime.version(),
                ModuleDescriptor.Version.parse("1.2-ea"),
                ByteOrder.LITTLE_ENDIAN,
                HexFormat.ofDelimiter(":").withUpperCase());
    }

    static Stream<Object> valuesWithoutUsableEquals() throws Exception {
        return Stream.of(
                new URL("https://u@example.invalid:8/a b?q#f"),
                new URL("jar:file:/a.jar!/b"),
                Pattern.compile("a.b", Pattern.DOTALL | Pattern.CASE_INSENSITIVE),
                Pattern.compile("(?i)a"),
                Pattern.compile("^(?i)a"),
                Pattern.compile("a((?i)b)c"),
                Pattern.compile("a(?i)", Pattern.LITERAL),
                IntStream.of(1, -9).summaryStatistics(),
                new IntSummaryStatistics(),
                LongStream.of(Long.MAX_VALUE, 2).summaryStatistics(),
                new DoubleSummaryStatistics(),
                DoubleStream.of(0.1, 0.2, 1e100, -1e100).summaryStatistics(),
                DoubleStream.of(Double.NaN).summaryStatistics());
    }

    @ParameterizedTest
    @MethodSource("values")
    void arrivesEqual(Object value) {
        assertThat(cross(value)).isEqualTo(value).hasSameClassAs(value).hasToString(value.toString());
    }

    @ParameterizedTest
    @MethodSource("valuesWithoutUsableEquals")
    void arrivesAlike(Object value) {
        Object arrived = cross(value);
        assertThat(arrived).hasSameClassAs(value).hasToString(value.toString());
        assertThat(write(arrived)).isEqualTo(write(value));
    }

    @Test
    void everyLocaleAndZoneArrives() {
        for (Locale locale : Locale.getAvailableLocales()) {
            assertThat(cross(locale)).isEqualTo(locale);
        }
        for (String id : ZoneId.getAvailableZoneIds()) {
            ZonedDateTime time = Instant.EPOCH.atZone(ZoneId.of(id));
            assertThat(cross(time)).isEqualTo(time);
        }
    }

    @ParameterizedTest
    @MethodSource({"values", "valuesWithoutUsableEquals"})
    void damagedDataGivesAValueOrAShortPrintableRefusal(Object value) {
        ValueForm form = JdkValues.of(value.getClass());
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            Object data = PlainData.damaged(form.write(value), random);
            Throwable failure = catchThrowable(() -> form.read(data));
            if (failure != null) {
                assertThat(failure).isInstanceOf(RefusedException.class).hasMessageMatching("\\P{Cc}{1,600}");
            }
        }
    }

    static Stream<Arguments> badData() {
        return Stream.of(
                arguments("java.math.BigDecimal", "9".repeat(1_000_000), "above the limit"),
                arguments("java.util.regex.Pattern", List.of("a".repeat(1_000_000), 0L), "above the limit"),
                arguments("java.util.regex.Pattern", List.of("a\u0301\u0316", (long) Pattern.CANON_EQ), "CANON_EQ"),
                arguments("java.time.Instant", List.of(0L, 1_000_000_000L), "outside"),
                arguments("java.time.ZonedDateTime", List.of("2026-01-01T00:00+09:00", "Europe/Berlin"), "not valid"),
                arguments("java.sql.Timestamp", List.of(Instant.MAX.getEpochSecond(), 0L), "Timestamp"),
                arguments("java.util.OptionalInt", List.of(1L << 32), "outside"),
                arguments("java.util.TimeZone", "Nowhere/Land", "no time zone"),
                arguments("java.util.Locale", "en_US", "language tag"),
                arguments("java.util.UUID", "1-1-1-1-1", "hexadecimal"));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("badData")
    void refusesWhatTheJdkWouldGuessAtOrChokeOn(String kind, Object data, String reason) {
        assertThatThrownBy(() -> JdkValues.named(kind).read(data))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(reason);
    }

    static Stream<Object> unsendable() {
        TimeZone changed = TimeZone.getTimeZone("Asia/Tokyo");
        changed.setRawOffset(1);
        return Stream.of(
                changed,
                Pattern.compile("a(?i)b"),
                FileTime.from(Long.MAX_VALUE, TimeUnit.DAYS),
                FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"));
    }

    @ParameterizedTest
    @MethodSource("unsendable")
    void refusesToSendWhatWouldArriveDifferent(Object value) {
        assertThatThrownBy(() -> write(value))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("cannot be sent");
    }

    @Test
    void otherClassesHaveNoForm() {
        class Birthday extends Date {}
        assertThat(List.of(
                        Birthday.class,
                        StringBuilder.class,
                        SimpleTimeZone.class,
                        String.class,
                        int[].class,
                        int.class))
                .allSatisfy(type -> assertThat(JdkValues.of(type)).isNull());
        assertThat(JdkValues.named("java.sql.Connection")).isNull();
    }

    private static Object write(Object value) {
        return PlainData.sent(JdkValues.of(value.getClass()).write(value));
    }

    private static Object cross(Object value) {
        return JdkValues.named(JdkValues.of(value.getClass()).kind()).read(write(value));
    }
}
