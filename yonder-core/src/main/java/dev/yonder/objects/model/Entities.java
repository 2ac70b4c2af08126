package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Generated;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a JPA provider has loaded, since a copy must neither load the rest nor take it for empty. It asks through
 * the standard {@code PersistenceUtil}, by reflection, and so works with any provider and needs none.
 */
public final class Entities {
    /** A proxy gives its entity to be serialized in its place. */
    private static final String UNWRAP = "writeReplace";

    private static final ClassValue<Predicate<Object>> IS_LOADED = new ClassValue<>() {
        @Override
        protected Predicate<Object> computeValue(Class<?> type) {
            return testFor(type);
        }
    };

    private Entities() {}

    /** The entity behind a provider's proxy that is loaded, and any other object as it is. */
    public static Object behind(Object value) {
        Class<?> type = value.getClass();
        if (!Generated.is(type) || !isLoaded(value)) {
            return value;
        }
        try {
            Object entity = call(type.getMethod(UNWRAP), value);
            return Generated.sourceOf(type).isInstance(entity) ? entity : value;
        } catch (NoSuchMethodException notOfJpa) {
            return value;
        }
    }

    /** Whether its fields or elements are not its whole state, so that it cannot be copied. */
    public static boolean isLive(Object value) {
        return Generated.is(value.getClass()) || !isLoaded(value);
    }

    /** Whether a provider knows its proxies by this interface, and would take an object without it for loaded. */
    public static boolean marksProxies(Class<?> type) {
        return type.isInterface()
                && Members.publicMethods(type).stream()
                        .anyMatch(method -> method.getName().equals(UNWRAP))
                && persistenceBeside(type) != null;
    }

    private static boolean isLoaded(Object value) {
        return Classes.isJdk(value.getClass())
                || IS_LOADED.get(value.getClass()).test(value);
    }

    private static Predicate<Object> testFor(Class<?> type) {
        List<String> attributes = wovenAttributes(type);
        boolean mayBeLazy = Generated.is(type)
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || !attributes.isEmpty();
        Class<?> persistence = mayBeLazy ? persistenceBeside(type) : null;
        return persistence == null ? value -> true : testThrough(persistence, attributes);
    }

    private static @Nullable Class<?> persistenceBeside(Class<?> type) {
        Class<?> current = Classes.load("jakarta.persistence.Persistence", type.getClassLoader());
        return current != null ? current : Classes.load("javax.persistence.Persistence", type.getClassLoader());
    }

    private static Predicate<Object> testThrough(Class<?> persistence, List<String> attributes) {
        try {
            Method factory = persistence.getMethod("getPersistenceUtil");
            Object util = call(factory, null);
            Method whole = factory.getReturnType().getMethod("isLoaded", Object.class);
            Method part = factory.getReturnType().getMethod("isLoaded", Object.class, String.class);
            return value -> Boolean.TRUE.equals(call(whole, util, value))
                    && attributes.stream().allMatch(name -> Boolean.TRUE.equals(call(part, util, value, name)));
        } catch (NoSuchMethodException e) {
            throw new RefusedException(persistence.getName() + " is too old; use JPA 2.0 or newer", e, false);
        }
    }

    /** A provider that rewrites an entity's class adds transient fields, and leaves an attribute null until it is read. */
    private static List<String> wovenAttributes(Class<?> type) {
        List<Field> fields = Classes.supertypes(type).stream()
                .filter(owner -> !Classes.isJdk(owner))
                .flatMap(owner -> Members.declaredFields(owner).stream())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
        boolean isWoven = !Generated.is(type)
                && fields.stream()
                        .anyMatch(field -> isTransient(field) && field.getName().matches("(\\$\\$_|_persistence_).*"));
        return isWoven
                ? fields.stream()
                        .filter(field -> !isTransient(field))
                        .map(Field::getName)
                        .toList()
                : List.of();
    }

    private static boolean isTransient(Field field) {
        return Modifier.isTransient(field.getModifiers());
    }

    private static @Nullable Object call(Method method, @Nullable Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            throw new RefusedException("asking JPA what it has loaded failed: " + cause, cause, false);
        }
    }
}
