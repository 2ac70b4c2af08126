package dev.yonder.cli.call;

import dev.yonder.api.RemoteObject;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.JsonInput.Numeral;
import dev.yonder.cli.format.NdArrays;
import dev.yonder.objects.model.Decimal;
import dev.yonder.objects.proxy.Proxies;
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
 * Reads an argument as the type of its parameter. The types that only the server knows, its records and enums, are
 * left for the server to convert.
 */
final class ArgumentReader {
    private static final Set<String> SEQUENCES = Set.of("List", "Set", "Collection", "Iterable");
    private static final TypeName COMPONENT = new TypeName("a record's component");

    private ArgumentReader() {}

    /** @throws Problem if the argument is not a value of this type */
    static @Nullable Object read(Argument argument, TypeName type) {
        if (argument instanceof Argument.Contents file
                && (type.text().equals("byte[]") || type.text().equals("ByteBuffer"))) {
            return type.isArray() ? file.bytes() : ByteBuffer.wrap(file.bytes());
        }
        ScalarType scalar = ScalarType.named(withoutOptional(type));
        String text = scalar != null && scalar.isText() ? argument.text() : null;
        return convert(text != null ? text : argument.value(), type);
    }

    /** Tells whether JSON writes values of this type as it writes {@code value}: as a number, a string, and so on. */
    static boolean isWrittenLike(@Nullable Object value, TypeName declared) {
        TypeName type = withoutOptional(declared);
        ScalarType scalar = ScalarType.named(type);
        if (scalar != null) {
            return scalar.isText() == (value instanceof String);
        }
        return value instanceof List
                ? isSequence(type)
                : value instanceof Map && type.raw().equals("Map");
    }

    private static TypeName withoutOptional(TypeName type) {
        return type.raw().equals("Optional") ? type.argument(0) : type;
    }

    private static boolean isSequence(TypeName type) {
        return type.isArray() || SEQUENCES.contains(type.raw());
    }

    private static @Nullable Object convert(@Nullable Object value, TypeName type) {
        ScalarType scalar = ScalarType.named(type);
        if (type.raw().equals("Optional") && !(value instanceof Optional)) {
            return Optional.ofNullable(convert(value, type.argument(0)));
        } else if (value instanceof RemoteObject || value instanceof NdArray) {
            return value;
        } else if (scalar != null && !(value instanceof Map && scalar.isText() && scalar.type() != String.class)) {
            // A map is for a record of the server's that has the same simple name, such as Period.
            return scalar(value, scalar, type);
        }
        boolean isSequence = isSequence(type);
        boolean isMap = type.raw().equals("Map");
        if (value instanceof List<?> items && !isMap) {
            return sequence(items, type, isSequence);
        } else if (value instanceof Map<?, ?> entries && !isSequence) {
            return map(entries, isMap ? type.argument(0) : TypeName.OBJECT, isMap ? type.argument(1) : partOf(type));
        } else if ((isSequence || isMap)
                && (value instanceof String
                        || value instanceof Numeral
                        || value instanceof Boolean
                        || value instanceof List
                        || value instanceof Map)) {
            throw misfit(value, type, isMap ? "a JSON object" : "a JSON array");
        }
        if (!(value instanceof Numeral number)) {
            return value;
        }
        Object natural = natural(number);
        return type.equals(COMPONENT) && natural instanceof Double real && Double.isFinite(real)
                ? new Decimal(number.text())
                : natural;
    }

    /** Returns the type to read the parts of a JSON array or object as, where no collection is declared. */
    private static TypeName partOf(TypeName type) {
        return type.equals(TypeName.OBJECT) ? type : COMPONENT;
    }

    private static @Nullable Object scalar(@Nullable Object value, ScalarType scalar, TypeName type) {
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

    private static Object sequence(List<?> items, TypeName type, boolean isSequence) {
        if (type.text().equals("NdArray")) {
            return NdArrays.ofNested(convert(items, TypeName.OBJECT));
        }
        TypeName element = type.isArray() ? type.component() : isSequence ? type.argument(0) : partOf(type);
        List<@Nullable Object> values = new ArrayList<>(items.size());
        for (Object item : items) {
            values.add(convert(item, element));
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

    private static Object map(Map<?, ?> entries, TypeName keyType, TypeName valueType) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach((key, value) -> map.put(convert(key, keyType), convert(value, valueType)));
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
        ScalarType scalar = ScalarType.named(type);
        return scalar == null ? null : scalar.isPrimitive(type) ? scalar.primitive() : scalar.type();
    }

    /** The type that the number would have in source. */
    private static Object natural(Numeral number) {
        if (!number.isInteger()) {
            TypeName type = new TypeName("double");
            return Objects.requireNonNull(scalar(number, Objects.requireNonNull(ScalarType.named(type)), type));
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
