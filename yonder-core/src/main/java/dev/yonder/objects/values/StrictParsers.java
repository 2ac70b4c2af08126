package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.list;
import static dev.yonder.objects.values.ValueForm.require;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import javax.security.auth.x500.X500Principal;

/** The longer writers and readers of {@link BaseForms}. Most add a check, because the JDK's own parser is lenient. */
final class StrictParsers {
    /** About 900 digits. Decimal text takes quadratic time to print and parse, so longer numbers cross as bytes. */
    private static final int MAX_BITS_AS_TEXT = 3_000;

    /** The JDK cannot parse every exponent that it prints. */
    private static final int MAX_SCALE_AS_TEXT = 999_999_999;

    private static final int MAX_PRINCIPAL_BYTES = 16_384;

    private StrictParsers() {}

    static Object writeDecimal(BigDecimal decimal) {
        BigInteger unscaled = decimal.unscaledValue();
        return unscaled.bitLength() <= MAX_BITS_AS_TEXT && Math.abs((long) decimal.scale()) <= MAX_SCALE_AS_TEXT
                ? decimal.toString()
                : list(unscaled.toByteArray(), decimal.scale());
    }

    static BigDecimal readDecimal(CheckedData data) {
        return data.isText()
                ? new BigDecimal(data.name())
                : new BigDecimal(new BigInteger(data.sized(2).at(0).bytes()), data.int32(1));
    }

    static Object writeFrame(StackTraceElement frame) {
        return list(
                frame.getClassLoaderName(),
                frame.getModuleName(),
                frame.getModuleVersion(),
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber());
    }

    static StackTraceElement readFrame(CheckedData data) {
        return new StackTraceElement(
                data.sized(7).at(0).textOrNull(),
                data.at(1).textOrNull(),
                data.at(2).textOrNull(),
                data.at(3).text(),
                data.at(4).text(),
                data.at(5).textOrNull(),
                data.int32(6));
    }

    static Object writePath(Path path) {
        require(
                path.getFileSystem().equals(FileSystems.getDefault()),
                "it is not on the default file system; send its URI or its contents");
        String name = path.toString();
        require(Path.of(name).equals(path), "its name is not valid in this system's encoding; send its URI");
        return name;
    }

    static Object writeFileTime(FileTime time) {
        require(FileTime.from(time.toInstant()).equals(time), "it is beyond the range of Instant");
        return TimeForms.writeInstant(time.toInstant());
    }

    static HexFormat readHexFormat(CheckedData data) {
        HexFormat format = HexFormat.ofDelimiter(data.sized(4).name(0))
                .withPrefix(data.name(1))
                .withSuffix(data.name(2));
        return data.at(3).bool() ? format.withUpperCase() : format;
    }

    static Object writeLocale(Locale locale) {
        String tag = locale.toLanguageTag();
        if (Locale.forLanguageTag(tag).equals(locale)) {
            return tag;
        }
        Object parts = list(locale.getLanguage(), locale.getCountry(), locale.getVariant());
        require(readLocale(new CheckedData(parts)).equals(locale), "no language tag describes it; send its parts");
        return parts;
    }

    static Locale readLocale(CheckedData data) {
        if (!data.isText()) {
            return new Locale(data.sized(3).name(0), data.name(1), data.name(2));
        }
        Locale locale = Locale.forLanguageTag(data.name());
        require(locale.toLanguageTag().equalsIgnoreCase(data.name()), data.name() + " is not a canonical language tag");
        return locale;
    }

    static Object writeTimeZone(TimeZone zone) {
        require(TimeZone.getTimeZone(zone.getID()).equals(zone), "its id or offset was changed; send a ZoneId");
        return zone.getID();
    }

    static TimeZone readTimeZone(CheckedData data) {
        TimeZone zone = TimeZone.getTimeZone(data.name());
        require(zone.getID().equals(data.name()), "no time zone has the id " + data.name());
        return zone;
    }

    static UUID parseUuid(String text) {
        UUID uuid = UUID.fromString(text);
        require(uuid.toString().equalsIgnoreCase(text), "expected groups of 8, 4, 4, 4 and 12 hexadecimal digits");
        return uuid;
    }

    static X500Principal readPrincipal(CheckedData data) {
        byte[] encoded = data.bytes();
        require(
                encoded.length <= MAX_PRINCIPAL_BYTES,
                encoded.length + " bytes are above the limit of " + MAX_PRINCIPAL_BYTES);
        return new X500Principal(encoded);
    }

    @SafeVarargs
    static <T> T constant(String name, T... constants) {
        for (T constant : constants) {
            if (constant.toString().equals(name)) {
                return constant;
            }
        }
        throw new IllegalArgumentException("no constant is named " + name);
    }
}
