package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.form;
import static dev.yonder.objects.values.ValueForm.list;
import static dev.yonder.objects.values.ValueForm.text;

import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Currency;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** The forms of the value types outside {@code java.time}, {@code java.net} and {@code java.sql}. */
@SuppressWarnings("JavaUtilDate") // Carrying it is the job.
final class BaseForms {
    private BaseForms() {}

    static @Nullable ValueForm named(String kind) {
        return switch (kind) {
            case "java.io.File" -> form(File.class, File::getPath, d -> new File(d.text()));
            case "java.lang.Runtime$Version" -> text(Runtime.Version.class, Runtime.Version::parse);
            case "java.lang.StackTraceElement" ->
                form(StackTraceElement.class, StrictParsers::writeFrame, StrictParsers::readFrame);
            case "java.lang.module.ModuleDescriptor$Version" ->
                text(ModuleDescriptor.Version.class, ModuleDescriptor.Version::parse);
            case "java.math.BigDecimal" ->
                form(BigDecimal.class, StrictParsers::writeDecimal, StrictParsers::readDecimal);
            case "java.math.MathContext" ->
                form(
                        MathContext.class,
                        v -> list(v.getPrecision(), v.getRoundingMode().name()),
                        d -> new MathContext(d.sized(2).int32(0), RoundingMode.valueOf(d.name(1))));
            case "java.nio.ByteOrder" ->
                text(
                        ByteOrder.class,
                        name -> StrictParsers.constant(name, ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN));
            case "java.nio.charset.Charset" -> text(Charset.class, Charset::forName);
            case "java.nio.charset.CodingErrorAction" ->
                text(
                        CodingErrorAction.class,
                        name -> StrictParsers.constant(
                                name, CodingErrorAction.IGNORE, CodingErrorAction.REPLACE, CodingErrorAction.REPORT));
            case "java.nio.file.Path" -> form(Path.class, StrictParsers::writePath, d -> Path.of(d.text()));
            case "java.nio.file.attribute.FileTime" ->
                form(FileTime.class, StrictParsers::writeFileTime, d -> FileTime.from(TimeForms.readInstant(d)));
            case "java.util.Currency" -> text(Currency.class, Currency::getInstance);
            case "java.util.Date" -> form(Date.class, Date::getTime, d -> new Date(d.int64()));
            case "java.util.HexFormat" ->
                form(
                        HexFormat.class,
                        v -> list(v.delimiter(), v.prefix(), v.suffix(), v.isUpperCase()),
                        StrictParsers::readHexFormat);
            case "java.util.Locale" -> form(Locale.class, StrictParsers::writeLocale, StrictParsers::readLocale);
            case "java.util.Locale$LanguageRange" ->
                form(
                        Locale.LanguageRange.class,
                        v -> list(v.getRange(), v.getWeight()),
                        d -> new Locale.LanguageRange(d.sized(2).name(0), d.real(1)));
            case "java.util.OptionalInt" ->
                form(
                        OptionalInt.class,
                        v -> v.isEmpty() ? list() : list(v.getAsInt()),
                        d -> d.listOrEmpty().isEmpty()
                                ? OptionalInt.empty()
                                : OptionalInt.of(d.sized(1).int32(0)));
            case "java.util.OptionalLong" ->
                form(
                        OptionalLong.class,
                        v -> v.isEmpty() ? list() : list(v.getAsLong()),
                        d -> d.listOrEmpty().isEmpty()
                                ? OptionalLong.empty()
                                : OptionalLong.of(d.sized(1).int64(0)));
            case "java.util.OptionalDouble" ->
                form(
                        OptionalDouble.class,
                        v -> v.isEmpty() ? list() : list(v.getAsDouble()),
                        d -> d.listOrEmpty().isEmpty()
                                ? OptionalDouble.empty()
                                : OptionalDouble.of(d.sized(1).real(0)));
            case "java.util.IntSummaryStatistics" ->
                form(
                        IntSummaryStatistics.class,
                        v -> list(v.getCount(), v.getMin(), v.getMax(), v.getSum()),
                        d -> new IntSummaryStatistics(d.sized(4).int64(0), d.int32(1), d.int32(2), d.int64(3)));
            case "java.util.LongSummaryStatistics" ->
                form(
                        LongSummaryStatistics.class,
                        v -> list(v.getCount(), v.getMin(), v.getMax(), v.getSum()),
                        d -> new LongSummaryStatistics(d.sized(4).int64(0), d.int64(1), d.int64(2), d.int64(3)));
            case "java.util.DoubleSummaryStatistics" ->
                form(
                        DoubleSummaryStatistics.class,
                        v -> list(v.getCount(), v.getMin(), v.getMax(), v.getSum()),
                        d -> new DoubleSummaryStatistics(d.sized(4).int64(0), d.real(1), d.real(2), d.real(3)));
            case "java.util.TimeZone" ->
                form(TimeZone.class, StrictParsers::writeTimeZone, StrictParsers::readTimeZone);
            case "java.util.UUID" -> text(UUID.class, StrictParsers::parseUuid);
            case "java.util.regex.Pattern" -> form(Pattern.class, Patterns::write, Patterns::read);
            case "javax.security.auth.x500.X500Principal" ->
                form(X500Principal.class, X500Principal::getEncoded, StrictParsers::readPrincipal);
            default -> null;
        };
    }
}
