package dev.yonder.objects.thrown;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the public methods that reveal the fields of a class whose module is closed to us, as the JDK's are. */
final class Getters {
    private static final Set<String> NOT_STATE =
            Set.of("getMessage", "getLocalizedMessage", "getCause", "getStackTrace", "toString", "hashCode");

    /** The JDK's getters that are named neither as a bean's nor as their field. */
    private static final Set<String> ODDLY_NAMED = Set.of("argumentNames", "keyEqualsCharSet", "offsetRequested");

    private Getters() {}

    static List<Method> of(Class<?> type, List<Field> hidden) {
        Map<String, Method> getters = new TreeMap<>();
        for (Method method : Members.declaredMethods(type)) {
            for (Field field : hidden) {
                if (mayReveal(method, field) && Access.open(method)) {
                    getters.put(method.getName(), method);
                }
            }
        }
        return List.copyOf(getters.values());
    }

    /** Pairs each hidden field with a getter, and returns the name of a field that has none, or null. */
    static @Nullable String unrevealed(List<Field> hidden, List<Method> getters) {
        List<Method> unused = new ArrayList<>(getters);
        boolean causeUnused = true;
        for (Field field : hidden) {
            Method best = null;
            for (Method getter : unused) {
                if (mayReveal(getter, field) && (best == null || getter.getReturnType() == field.getType())) {
                    best = getter;
                }
            }
            if (best != null) {
                unused.remove(best);
            } else if (causeUnused && Throwable.class.isAssignableFrom(field.getType())) {
                causeUnused = false;
            } else {
                return field.getName();
            }
        }
        return null;
    }

    /** Gives "errorCode" for {@code getErrorCode} and "SQLState" for {@code getSQLState}. */
    static String property(Method getter) {
        String name = withoutPrefix(getter.getName());
        boolean acronym = name.length() > 1 && Character.isUpperCase(name.charAt(1));
        return acronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    static @Nullable Method setterFor(Method getter) {
        try {
            return Members.method(
                    Members.owner(getter), "set" + withoutPrefix(getter.getName()), getter.getReturnType());
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private static boolean mayReveal(Method method, Field field) {
        String name = method.getName();
        return Modifier.isPublic(method.getModifiers())
                && !Modifier.isStatic(method.getModifiers())
                && !method.isBridge()
                && method.getParameterCount() == 0
                && method.getReturnType().isAssignableFrom(field.getType())
                && !NOT_STATE.contains(name)
                && (!withoutPrefix(name).equals(name) || name.equals(field.getName()) || ODDLY_NAMED.contains(name));
    }

    private static String withoutPrefix(String name) {
        int prefix = name.startsWith("get") ? 3 : name.startsWith("is") ? 2 : 0;
        return prefix < name.length() && Character.isUpperCase(name.charAt(prefix)) ? name.substring(prefix) : name;
    }
}
