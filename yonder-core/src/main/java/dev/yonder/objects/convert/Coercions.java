package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.CallFailures;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Conversions that Java's own code would have to spell out, and which Python's programmers take for granted. An
 * overload that needs one loses to any that does not.
 */
public final class Coercions {
    private Coercions() {}

    /**
     * Returns a value that is a {@code target}, or a number or a string that stands for one; null if there is no such conversion.
     *
     * @throws RefusedException if this value would change
     */
    public static @Nullable Object convert(Object value, Class<?> target) {
        if (value instanceof Boolean flag) {
            return Number.class.isAssignableFrom(target) || target == Character.class ? (Object) (flag ? 1 : 0) : null;
        } else if (value instanceof BigDecimal number) {
            return target == Double.class || target == Float.class ? toDouble(number, target) : null;
        } else if (value instanceof Number number) {
            return isInteger(number) ? fromInteger(number.longValue(), target) : null;
        } else if (value instanceof byte[] bytes) {
            return target == Character.class || target == String.class || target == CharSequence.class
                    ? toText(bytes)
                    : null;
        } else if (value instanceof String text) {
            return target == char[].class ? text.toCharArray() : toFile(text, target);
        } else if (value instanceof Path || value instanceof File) {
            return toFile(value.toString(), target);
        }
        return Times.convert(value, target);
    }

    private static @Nullable Object toFile(String name, Class<?> target) {
        return target == File.class ? new File(name) : target == Path.class ? Path.of(name) : null;
    }

    private static boolean isInteger(Number number) {
        return !(number instanceof Double || number instanceof Float || number instanceof BigInteger);
    }

    private static @Nullable Object fromInteger(long number, Class<?> target) {
        if (target != Boolean.class && target != Character.class) {
            return null;
        } else if (number < 0 || number > (target == Boolean.class ? 1 : Character.MAX_VALUE)) {
            throw CallFailures.misfit(number, target);
        }
        return target == Boolean.class ? (Object) (number == 1) : (Object) (char) number;
    }

    private static String toText(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new RefusedException("the bytes are no UTF-8; pass data.decode(encoding)", e, false);
        }
    }

    /** Nothing is lost if the double prints as the same number. */
    private static double toDouble(BigDecimal number, Class<?> target) {
        double nearest = number.doubleValue();
        if (!Double.isFinite(nearest) || BigDecimal.valueOf(nearest).compareTo(number) != 0) {
            throw CallFailures.misfit(number, target);
        }
        return nearest;
    }
}
