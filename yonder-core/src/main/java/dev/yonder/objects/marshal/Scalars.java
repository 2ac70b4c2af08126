package dev.yonder.objects.marshal;

import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Decimal;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.Tagged;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and characters. A bare integer is an {@code int} if it fits and a bare fraction a {@code double}; other boxes
 * carry a tag, because the receiver may have declared {@code Object}.
 */
public final class Scalars {
    private static final Map<Class<?>, String> BOX_TAGS = Map.of(
            Long.class, Tags.LONG,
            Short.class, Tags.SHORT,
            Byte.class, Tags.BYTE,
            BigInteger.class, Tags.BIGINT,
            Float.class, Tags.FLOAT32,
            Character.class, Tags.CHAR);

    private Scalars() {}

    static Object box(Object value, JavaType declared, boolean isPeerUntyped) {
        if (isPeerUntyped) {
            String tag = BOX_TAGS.get(value.getClass());
            Object bare = tag == null ? null : bare(value);
            if (tag != null && bare != null) {
                // Such a peer needs a subclass to remember a box, so it is told only what the declaration does not say.
                return declared.boxed() == value.getClass() ? bare : Tags.of(tag, bare);
            }
        }
        if (value instanceof Long number) {
            return number == number.intValue() ? new Tagged(Tags.LONG, number) : number;
        } else if (value instanceof Float number) {
            return new Tagged(Tags.FLOAT32, number.doubleValue());
        } else if (value instanceof Short) {
            return new Tagged(Tags.SHORT, value);
        } else if (value instanceof Byte) {
            return new Tagged(Tags.BYTE, value);
        } else if (value instanceof Character) {
            return new Tagged(Tags.CHAR, value.toString());
        } else if (value instanceof BigInteger number) {
            // As bytes, it has no limit of digits and takes linear time.
            return new Tagged(Tags.BIGINT, number.toByteArray());
        } else if (value instanceof Complex number) {
            return Tags.of(Tags.COMPLEX, number.real(), number.imaginary());
        } else if (value instanceof Decimal number) {
            return isPeerUntyped ? Double.valueOf(number.text()) : new Tagged(Tags.DECIMAL, number.text());
        }
        return value;
    }

    /** The value of a box as a node without a tag; null if it is so large that its size implies its class. */
    private static @Nullable Object bare(Object box) {
        if (box instanceof Character) {
            return box.toString();
        } else if (box instanceof Float number) {
            return number.doubleValue();
        } else if (box instanceof BigInteger number) {
            return number.bitLength() < Long.SIZE ? number.longValue() : null;
        }
        long number = ((Number) box).longValue();
        return number == (int) number ? number : null;
    }

    /** The plain value of a box that an untyped peer sends back; null for any other node. */
    static @Nullable Object plainValue(Tagged node) {
        return node.value() instanceof List && BOX_TAGS.containsValue(node.tag())
                ? Expect.list(node.value(), 1).get(0)
                : null;
    }

    /** Returns null if {@code node} is not one of the scalar tags. */
    static @Nullable Object unbox(Tagged node) {
        Object plain = plainValue(node);
        Object value = plain != null ? plain : node.value();
        return switch (node.tag()) {
            case Tags.LONG -> Expect.integer(value);
            case Tags.SHORT -> convert(Expect.integer(value), Short.class);
            case Tags.BYTE -> convert(Expect.integer(value), Byte.class);
            case Tags.FLOAT32 -> convert(Expect.as(Double.class, value), Float.class);
            case Tags.CHAR -> convert(Expect.string(value), Character.class);
            case Tags.BIGINT ->
                plain != null
                        ? BigInteger.valueOf(Expect.integer(plain))
                        : new BigInteger(Expect.as(byte[].class, value));
            case Tags.COMPLEX -> {
                List<?> parts = Expect.list(value, 2);
                yield new Complex(Expect.as(Double.class, parts.get(0)), Expect.as(Double.class, parts.get(1)));
            }
            default -> null;
        };
    }

    /**
     * Converts a scalar to the box {@code target}. Returns null if no such value ever converts to that type.
     *
     * @throws RefusedException if this one would change
     */
    public static @Nullable Object convert(Object value, Class<?> target) {
        if (value instanceof String text) {
            return target == Character.class ? exact(text.length() == 1 ? text.charAt(0) : null, value, target) : null;
        }
        Object number = value instanceof Character character ? (Object) (int) character : value;
        if (number instanceof Float || number instanceof Double) {
            return fromFraction(((Number) number).doubleValue(), target);
        }
        if (number instanceof Byte || number instanceof Short || number instanceof Integer || number instanceof Long) {
            return fromInteger(((Number) number).longValue(), target);
        }
        if (number instanceof BigInteger big && Number.class.isAssignableFrom(target)) {
            if (target == BigDecimal.class) {
                return new BigDecimal(big);
            }
            double nearest = big.doubleValue();
            if ((target == Double.class || target == Float.class)
                    && Double.isFinite(nearest)
                    && new BigDecimal(nearest).toBigInteger().equals(big)) {
                return fromFraction(nearest, target);
            }
            return big.bitLength() < Long.SIZE
                    ? fromInteger(big.longValue(), target)
                    : exact(null, "an integer of " + big.bitLength() + " bits", target);
        }
        return null;
    }

    private static @Nullable Object fromInteger(long number, Class<?> target) {
        if (target == Long.class) {
            return number;
        } else if (target == Integer.class) {
            return exact(number == (int) number ? (int) number : null, number, target);
        } else if (target == Short.class) {
            return exact(number == (short) number ? (short) number : null, number, target);
        } else if (target == Byte.class) {
            return exact(number == (byte) number ? (byte) number : null, number, target);
        } else if (target == BigInteger.class) {
            return BigInteger.valueOf(number);
        } else if (target == BigDecimal.class) {
            return BigDecimal.valueOf(number);
        } else if (target == Double.class || target == Float.class || target == Complex.class) {
            // The largest long rounds up to 2^63, which casts back to it.
            boolean survives = (long) (double) number == number && number != Long.MAX_VALUE;
            return exact(survives ? fromFraction((double) number, target) : null, number, target);
        }
        return null;
    }

    private static @Nullable Object fromFraction(double number, Class<?> target) {
        if (target == Double.class) {
            return number;
        } else if (target == Float.class) {
            return exact((float) number == number || Double.isNaN(number) ? (float) number : null, number, target);
        }
        return target == Complex.class ? new Complex(number, 0) : null;
    }

    private static Object exact(@Nullable Object converted, Object original, Class<?> target) {
        if (converted == null) {
            throw CallFailures.misfit(original, target);
        }
        return converted;
    }
}
