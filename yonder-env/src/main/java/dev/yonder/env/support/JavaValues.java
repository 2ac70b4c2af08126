package dev.yonder.env.support;

import static java.lang.invoke.MethodType.methodType;

import dev.yonder.protocol.PeerText;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns what a peer sent into the type that an env declares for it. */
public final class JavaValues {
    private static final ClassValue<Map<Class<?>, Class<?>>> ACTION_TYPES = new ClassValue<>() {
        @Override
        protected Map<Class<?>, Class<?>> computeValue(Class<?> env) {
            return new ConcurrentHashMap<>();
        }
    };

    private JavaValues() {}

    /** Returns the class of the actions that {@code env}, an instance of the interface {@code kind}, takes. */
    public static Class<?> actionType(Object env, Class<?> kind) {
        Class<?> type = env.getClass();
        return ACTION_TYPES
                .get(type)
                .computeIfAbsent(kind, absent -> Reflection.argument(type, kind.getTypeParameters()[1]));
    }

    /** Converts a wire value to the class of the actions that {@code env} takes. */
    public static Object action(Object env, Class<?> kind, @Nullable Object value) {
        return PeerValues.declared(convert(value, actionType(env, kind)));
    }

    /**
     * Converts a wire value to a number, a flag, an enum, a Java array or a record.
     *
     * @throws IllegalArgumentException if that would change it, other than by rounding it to a {@code float}
     * @throws ClassCastException if it is of another kind altogether
     */
    public static @Nullable Object convert(@Nullable Object value, Class<?> type) {
        if (type == Integer.class && value instanceof Long number && number == number.intValue()) {
            return number.intValue();
        } else if (value == null ? !type.isPrimitive() : type.isInstance(value)) {
            return value;
        }
        Object plain = PeerValues.untupled(PeerValues.scalar(value));
        Class<?> primitive = methodType(type).unwrap().returnType();
        if (primitive.isPrimitive() && (plain instanceof Number || plain instanceof Boolean)) {
            return Array.get(elements(PeerValues.toArray(plain, dtypeOf(primitive)), primitive), 0);
        } else if (type.isEnum()) {
            return constant(plain, type);
        } else if (type.isArray() && (plain instanceof NdArray || plain instanceof List)) {
            return array(plain, type.getComponentType());
        } else if (type.isRecord() && (plain instanceof Map || plain instanceof List)) {
            return record(plain, type);
        } else if (type.isInstance(plain)) {
            return plain;
        }
        throw new ClassCastException(PeerText.printable(value) + " is no " + type.getTypeName());
    }

    private static Object constant(@Nullable Object value, Class<?> type) {
        Enum<?>[] options = (Enum<?>[]) type.getEnumConstants();
        for (int i = 0; i < options.length; i++) {
            if (options[i].name().equals(value) || (value instanceof Long index && index == i)) {
                return options[i];
            }
        }
        throw misfit(value, type);
    }

    /** A flat Java array takes an array of any shape, in row-major order. */
    private static Object array(Object value, Class<?> component) {
        if (value instanceof NdArray array && component.isPrimitive()) {
            return elements(array, component);
        }
        List<?> items = value instanceof NdArray array ? rows(array) : (List<?>) value;
        Object converted = Array.newInstance(component, items.size());
        for (int i = 0; i < items.size(); i++) {
            Array.set(converted, i, convert(items.get(i), component));
        }
        return converted;
    }

    /** Returns the parts of an array along its first axis, as copies. */
    public static List<NdArray> rows(NdArray array) {
        long[] shape = Arrays.copyOfRange(array.shape(), 1, array.rank());
        long size = WireValues.size(shape);
        return LongStream.range(0, array.shape()[0])
                .mapToObj(row -> array.copyOfRange(row * size, (row + 1) * size).reshape(shape))
                .toList();
    }

    private static Object record(Object value, Class<?> type) {
        List<Method> accessors = Reflection.accessors(type);
        List<String> names = accessors.stream().map(Method::getName).toList();
        if (value instanceof Map<?, ?> map && !map.keySet().equals(Set.copyOf(names))) {
            throw misfit(value, type);
        }
        List<?> parts = value instanceof Map<?, ?> map
                ? names.stream().map(map::get).toList()
                : WireValues.items(value, names.size());
        return Reflection.construct(
                type,
                IntStream.range(0, parts.size())
                        .mapToObj(i -> convert(parts.get(i), accessors.get(i).getReturnType()))
                        .toArray());
    }

    private static Object elements(NdArray array, Class<?> primitive) {
        return (primitive == float.class ? WireValues.cast(array, DType.FLOAT32) : array).toArray(primitive);
    }

    private static DType dtypeOf(Class<?> primitive) {
        return NdArray.wrapArray(Array.newInstance(primitive, 0)).dtype();
    }

    private static IllegalArgumentException misfit(@Nullable Object value, Class<?> type) {
        return new IllegalArgumentException(PeerText.printable(value) + " is no " + type.getTypeName());
    }
}
