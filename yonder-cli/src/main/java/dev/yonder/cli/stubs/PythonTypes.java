package dev.yonder.cli.stubs;

import static java.util.stream.Collectors.joining;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;

/**
 * Writes Java's types as Python's, for one file of stubs. A result is what arrives. A parameter is wider than what Java
 * would take, wherever Python can pass something else for it, since a stub must never reject a call that works.
 */
final class PythonTypes {
    static final String ROOT = "yonder_stubs";

    /** Everything is named through a module, since a class may have a member called {@code str} or {@code Any}. */
    static final String ANY = "_t.Any";

    private static final Set<String> KEYWORDS = Set.of("""
            False None True and as assert async await break class continue def del elif else except finally for from \
            global if import in is lambda nonlocal not or pass raise return try while with yield""".split(" "));

    private static final Map<Class<?>, String> SCALARS = Map.of(
            Void.class, "None",
            Boolean.class, "_b.bool",
            Character.class, "_b.str",
            String.class, "_b.str",
            Byte.class, "_b.int",
            Short.class, "_b.int",
            Integer.class, "_b.int",
            Long.class, "_b.int",
            Float.class, "_b.float",
            Double.class, "_b.float");

    /** NumPy's numbers are not Python's, but can be passed for them. */
    private static final Map<String, String> NUMBERS =
            Map.of("_b.int", "_t.SupportsIndex", "_b.float", "_t.SupportsFloat");

    private static final Pattern IDENTIFIER = Pattern.compile("(?!__)[\\p{L}_][\\p{L}\\p{Nd}_]*");
    private static final Pattern DOT = Pattern.compile("\\.");

    /** The top-level classes that the file names. */
    final Set<Class<?>> named = new LinkedHashSet<>();

    static boolean hasStub(Class<?> type) {
        try {
            Class<?> outer = type.getDeclaringClass();
            return Modifier.isPublic(type.getModifiers())
                    && !type.isPrimitive()
                    && !type.isArray()
                    && !Members.isMissing(type)
                    && type.getModule().isExported(type.getPackageName())
                    && isName(type.getSimpleName())
                    && (outer == null || hasStub(outer));
        } catch (LinkageError needsMissingClass) {
            return false;
        }
    }

    static boolean isName(String name) {
        return IDENTIFIER.matcher(name).matches();
    }

    static String name(String javaName) {
        return KEYWORDS.contains(javaName) ? javaName + "_" : javaName;
    }

    static String dotted(String javaName) {
        return DOT.splitAsStream(javaName).map(PythonTypes::name).collect(joining("."));
    }

    static String module(String javaPackage) {
        return javaPackage.isEmpty() ? ROOT : ROOT + "." + dotted(javaPackage);
    }

    /** The name of a class's stub, which this file then needs. */
    String stubOf(Class<?> type) {
        named.add(outermost(type));
        return ROOT + "." + dotted(type.getCanonicalName());
    }

    String result(Type type, Map<TypeVariable<?>, String> variables) {
        if (type instanceof TypeVariable<?> variable) {
            return variables.getOrDefault(variable, ANY);
        } else if (type instanceof WildcardType wildcard) {
            return result(wildcard.getUpperBounds()[0], variables);
        } else if (type instanceof GenericArrayType array) {
            return "_b.list[" + result(array.getGenericComponentType(), variables) + "]";
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == Optional.class) {
            return result(generic.getActualTypeArguments()[0], variables) + " | None";
        } else if (type instanceof ParameterizedType generic) {
            String raw = result(generic.getRawType(), variables);
            return raw.startsWith(ROOT) ? raw + arguments(generic, variables) : raw;
        }
        return result((Class<?>) type);
    }

    String arguments(Type type, Map<TypeVariable<?>, String> variables) {
        return type instanceof ParameterizedType generic && generic.getActualTypeArguments().length > 0
                ? Arrays.stream(generic.getActualTypeArguments())
                        .map(argument -> result(argument, variables))
                        .collect(joining(", ", "[", "]"))
                : "";
    }

    String parameter(Class<?> type) {
        String scalar = SCALARS.get(Classes.boxed(type));
        if (scalar != null) {
            return NUMBERS.getOrDefault(scalar, scalar) + (type.isPrimitive() ? "" : " | None");
        } else if (!hasStub(type) || Classes.isJdk(type)) {
            return ANY;
        } else if (type.isEnum()) {
            return stubOf(type) + " | _b.str | _enum.Enum | None";
        }
        return stubOf(type) + " | " + (type.isInterface() || type.isRecord() ? ANY : "None");
    }

    private String result(Class<?> type) {
        String scalar = SCALARS.get(Classes.boxed(type));
        if (scalar != null) {
            return scalar;
        } else if (type == byte[].class || type == ByteBuffer.class) {
            return "_b.bytearray";
        } else if (type == CharBuffer.class
                || (type.isArray() && type.getComponentType().isPrimitive())) {
            return "_npt.NDArray[" + ANY + "]";
        } else if (type.isArray()) {
            // An array of arrays of numbers is one array, unless its rows differ in length.
            return type.getComponentType().isArray() ? ANY : "_b.list[" + result(type.getComponentType()) + "]";
        } else if (CompletionStage.class.isAssignableFrom(type)) {
            return "_yonder.JavaFuture";
        }
        return type != Object.class && type != Optional.class && hasStub(type) ? stubOf(type) : ANY;
    }

    private static Class<?> outermost(Class<?> type) {
        Class<?> outer = type.getDeclaringClass();
        return outer == null ? type : outermost(outer);
    }
}
