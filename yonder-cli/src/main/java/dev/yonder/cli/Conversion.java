package dev.yonder.cli;

import dev.yonder.api.RemoteObject;
import dev.yonder.cli.JsonInput.Numeral;
import dev.yonder.objects.Decimal;
import dev.yonder.objects.Proxies;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads arguments as the types of one method's parameters, and notes how good the fit is. What only the server knows,
 * its records and enums, is left to it.
 */
final class Conversion {
    private static final Set<String> SEQUENCES = Set.of("List", "Set", "Collection", "Iterable");
    private static final TypeName COMPONENT = new TypeName("a record's component");
    private static final int UNKNOWN_TYPE = Scalar.ALL.size();
    private static final int JSON_AS_TEXT = 2 * UNKNOWN_TYPE;

    /** Lower is better. */
    private int cost;

    int cost() {
        return cost;
    }

    /** @throws Problem if it is no such value */
    @Nullable
    Object convert(Argument argument, TypeName type) {
        if (argument instanceof Argument.Contents file
                && (type.text().equals("byte[]") || type.text().equals("ByteBuffer"))) {
            return type.isArray() ? file.bytes() : ByteBuffer.wrap(file.bytes());
        }
        Scalar scalar = Scalar.named(type.raw().equals("Optional") ? type.argument(0) : type);
        String text = scalar != null && scalar.isText() ? argument.text() : null;
        if (text == null) {
            return convert(argument.value(), type, true);
        }
        cost += looksLikeJson(argument) ? JSON_AS_TEXT : 0;
        return convert(text, type, true);
    }

    private static boolean looksLikeJson(Argument argument) {
        try {
            return !(argument.value() instanceof String);
        } catch (Problem notJson) {
            return false;
        }
    }

    private @Nullable Object convert(@Nullable Object value, TypeName type, boolean outermost) {
        Scalar scalar = Scalar.named(type);
        if (type.raw().equals("Optional") && !(value instanceof Optional)) {
            return Optional.ofNullable(convert(value, type.argument(0), outermost));
        } else if (value instanceof RemoteObject || value instanceof NdArray) {
            return value;
        } else if (scalar != null && !(value instanceof Map && scalar.isText() && scalar.type() != String.class)) {
            // A map is for a record of the server's that has the same simple name, such as Period.
            cost += outermost ? Scalar.ALL.indexOf(scalar) : 0;
            return scalar(value, scalar, type);
        }
        boolean isSequence = type.isArray() || SEQUENCES.contains(type.raw());
        boolean isMap = type.raw().equals("Map");
        if (value instanceof List<?> items && !isMap) {
            cost += outermost && !isSequence ? UNKNOWN_TYPE : 0;
            return sequence(items, type, isSequence);
        } else if (value instanceof Map<?, ?> entries && !isSequence) {
            cost += outermost && !isMap ? UNKNOWN_TYPE : 0;
            return map(entries, isMap ? type.argument(0) : TypeName.OBJECT, isMap ? type.argument(1) : partOf(type));
        } else if ((isSequence || isMap)
                && (value instanceof String
                        || value instanceof Numeral
                        || value instanceof Boolean
                        || value instanceof List
                        || value instanceof Map)) {
            throw misfit(value, type, isMap ? "a JSON object" : "a JSON array");
        }
        cost += outermost ? UNKNOWN_TYPE : 0;
        if (!(value instanceof Numeral number)) {
            return value;
        }
        Object natural = natural(number);
        return type.equals(COMPONENT) && natural instanceof Double real && Double.isFinite(real)
                ? new Decimal(number.text())
                : natural;
    }

    /** What is inside a type that is no list or map. */
    private static TypeName partOf(TypeName type) {
        return type.equals(TypeName.OBJECT) ? type : COMPONENT;
    }

    private static @Nullable Object scalar(@Nullable Object value, Scalar scalar, TypeName type) {
        if (value == null ? !scalar.isPrimitive(type) : scalar.type().isInstance(value)) {
            return value;
        }
        // An earlier result that is a float has to keep its value, not its digits.
        Object exact =
                value instanceof Float number && scalar.type() == Double.class ? (Object) number.doubleValue() : value;
        boolean readable =
                value instanceof String || (!scalar.isText() && (value instanceof Numeral || value instanceof Number));
        Object parsed = readable ? scalar.parse(String.valueOf(exact)) : null;
        if (parsed == null) {
            throw misfit(value, type, scalar.example());
        }
        return parsed;
    }

    private Object sequence(List<?> items, TypeName type, boolean isSequence) {
        if (type.text().equals("NdArray")) {
            return NdArrays.ofNested(convert(items, TypeName.OBJECT, false));
        }
        TypeName element = type.isArray() ? type.component() : isSequence ? type.argument(0) : partOf(type);
        List<@Nullable Object> values = new ArrayList<>(items.size());
        for (Object item : items) {
            values.add(convert(item, element, false));
        }
        Class<?> component = type.isArray() ? classOf(element) : null;
        if (component == null) {
            // A list that cannot change is copied, and the server makes it a set, an array or a record.
            return values.stream().toList();
        }
        Object array = Array.newInstance(component, values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    private Object map(Map<?, ?> entries, TypeName keyType, TypeName valueType) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach((key, value) -> map.put(convert(key, keyType, false), convert(value, valueType, false)));
        if (map.size() < entries.size()) {
            throw Problem.usage("two of the keys " + entries.keySet() + " are the same " + keyType);
        }
        return Proxies.frozen(map);
    }

    private static @Nullable Class<?> classOf(TypeName type) {
        if (type.isArray()) {
            Class<?> component = classOf(type.component());
            return component == null ? null : component.arrayType();
        }
        Scalar scalar = Scalar.named(type);
        return scalar == null ? null : scalar.isPrimitive(type) ? scalar.primitive() : scalar.type();
    }

    /** The type that the number would have in source. */
    private static Object natural(Numeral number) {
        if (!number.isInteger()) {
            TypeName type = new TypeName("double");
            return Objects.requireNonNull(scalar(number, Objects.requireNonNull(Scalar.named(type)), type));
        }
        BigInteger whole = new BigInteger(number.text());
        if (whole.bitLength() < Integer.SIZE) {
            return whole.intValue();
        }
        return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
    }

    private static Problem misfit(@Nullable Object value, TypeName type, String expected) {
        String shown = value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
        return Problem.usage((shown.length() > 60 ? shown.substring(0, 60) + "..." : shown) + " is not of type " + type
                + " (" + expected + ")");
    }
}
