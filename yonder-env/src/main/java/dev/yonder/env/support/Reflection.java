package dev.yonder.env.support;

import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and calls the classes of an env, which need not be public. */
public final class Reflection {
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> record) {
            return Stream.of(record.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
        }
    };

    private Reflection() {}

    /** Calls a method, and throws what it throws. A checked exception is wrapped. */
    public static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
        try {
            method.trySetAccessible();
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    /** Returns the class that {@code type} gives to a type parameter of one of its supertypes, or else its bound. */
    public static Class<?> argument(Class<?> type, TypeVariable<?> parameter) {
        Map<Type, Type> given = new HashMap<>();
        collect(type, given);
        return erase(parameter, given);
    }

    static List<Method> accessors(Class<?> record) {
        return ACCESSORS.get(record);
    }

    static Object construct(Class<?> record, @Nullable Object[] components) {
        try {
            Constructor<?> canonical = record.getDeclaredConstructor(
                    accessors(record).stream().map(Method::getReturnType).toArray(Class<?>[]::new));
            canonical.trySetAccessible();
            return canonical.newInstance(components);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException own ? own : new IllegalStateException(cause);
    }

    private static void collect(Type type, Map<Type, Type> given) {
        Class<?> raw = erase(type, given);
        if (type instanceof ParameterizedType generic) {
            for (int i = 0; i < raw.getTypeParameters().length; i++) {
                given.put(raw.getTypeParameters()[i], generic.getActualTypeArguments()[i]);
            }
        }
        Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
                .forEach(supertype -> collect(supertype, given));
    }

    private static Class<?> erase(Type type, Map<Type, Type> given) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType(), given).arrayType();
        } else if (type instanceof TypeVariable<?> variable) {
            // An anonymous subclass of a generic class can give a variable to itself.
            Type argument = given.getOrDefault(variable, variable);
            return erase(argument.equals(variable) ? variable.getBounds()[0] : argument, given);
        }
        return (Class<?>) type;
    }
}
