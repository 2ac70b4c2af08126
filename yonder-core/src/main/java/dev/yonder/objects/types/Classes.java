package dev.yonder.objects.types;

import java.io.Closeable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Questions about raw classes. */
public final class Classes {
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(
            boolean.class, Boolean.class,
            byte.class, Byte.class,
            char.class, Character.class,
            short.class, Short.class,
            int.class, Integer.class,
            long.class, Long.class,
            float.class, Float.class,
            double.class, Double.class);

    private static final int MAX_DIMENSIONS = 255;

    private static final Map<String, Class<?>> PRIMITIVES = Map.of(
            "boolean", boolean.class,
            "byte", byte.class,
            "char", char.class,
            "short", short.class,
            "int", int.class,
            "long", long.class,
            "float", float.class,
            "double", double.class,
            "void", void.class);
    private static final Set<Class<?>> WIDE =
            Set.of(Object.class, Comparable.class, AutoCloseable.class, Closeable.class, Record.class, Enum.class);

    private Classes() {}

    /** Finds a type by its name in source, such as {@code int[]}. Names of classes are left to {@code finder}. */
    public static @Nullable Class<?> named(String name, Function<String, @Nullable Class<?>> finder) {
        if (!name.endsWith("[]")) {
            return PRIMITIVES.containsKey(name) ? PRIMITIVES.get(name) : finder.apply(name);
        }
        boolean tooDeep = name.length() - name.indexOf('[') > 2 * MAX_DIMENSIONS;
        Class<?> component = tooDeep ? null : named(name.substring(0, name.length() - 2), finder);
        return component == null || component == void.class ? null : component.arrayType();
    }

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return (loader == null || loader == ClassLoader.getPlatformClassLoader())
                && !java.lang.reflect.Proxy.isProxyClass(type);
    }

    public static boolean isExtensible(Class<?> type) {
        return !type.isSealed() && !Modifier.isFinal(type.getModifiers());
    }

    /** The class, its superclasses below {@code Object}, and then its interfaces, nearest first. */
    public static Set<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
            found.add(c);
        }
        for (int i = 0; i < found.size(); i++) {
            found.addAll(List.of(found.get(i).getInterfaces()));
        }
        return new LinkedHashSet<>(found);
    }

    /** The box of a primitive type, and any other type as it is. */
    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? BOXES.getOrDefault(type, Void.class) : type;
    }

    /** The primitive type of a box, and any other type as it is. */
    public static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    /** The class literal, for a message that gives code to paste. */
    public static String literal(Class<?> type) {
        return Objects.requireNonNullElse(type.getCanonicalName(), type.getName()) + ".class";
    }

    /** Whether a program's code can name it, at least in its own package. */
    public static boolean canBeNamed(Class<?> type) {
        if (type.isSynthetic() || type.isHidden() || java.lang.reflect.Proxy.class.isAssignableFrom(type)) {
            return false;
        }
        return isJdk(type)
                ? Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName())
                : !type.isAnonymousClass();
    }

    /** Whether so many classes extend {@code type} that declaring it says nothing of what is expected. */
    public static boolean isWide(Class<?> type) {
        return isJdk(type) && (WIDE.contains(type) || (type.isInterface() && type.getMethods().length == 0));
    }

    /** Loads a class without running any of its code. */
    public static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
        try {
            return name.startsWith("[") ? null : Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    /** Finds a class of the JDK by name, without running any of its code. */
    public static @Nullable Class<?> ofJdk(String name) {
        Class<?> type = load(name, ClassLoader.getPlatformClassLoader());
        return type != null && type.getModule().isExported(type.getPackageName()) ? type : null;
    }

    /** Finds {@code type} itself, or one of its sealed subtypes, by name. */
    public static @Nullable Class<?> inSealedFamily(Class<?> type, String name) {
        if (type.getName().equals(name)) {
            return type;
        }
        if (type.isSealed()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                Class<?> found = inSealedFamily(permitted, name);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }
}
