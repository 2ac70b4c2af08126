package dev.yonder.checks;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Writes out all that a library's users can name, the same on every JDK. */
final class ApiListing {
    private static final int SHOWN = Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private ApiListing() {}

    static List<String> of(Checkout.Library library) throws ClassNotFoundException {
        List<String> lines =
                new ArrayList<>(List.of("module " + library.descriptor().name()));
        for (String packageName : library.packages()) {
            for (Path source : library.sources(packageName)) {
                String name = source.getFileName().toString().replace(".java", "");
                if (!name.equals("package-info")) {
                    add(Class.forName(packageName + "." + name, false, ApiListing.class.getClassLoader()), lines);
                }
            }
        }
        return lines;
    }

    private static void add(Class<?> type, List<String> lines) {
        if (!isVisible(type.getModifiers())) {
            return;
        }
        lines.add("");
        lines.add(heading(type));
        members(type)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .sorted(Comparator.comparing((Member member) -> member instanceof Constructor ? "" : member.getName())
                        .thenComparing(ApiListing::declaration))
                .map(member -> "    " + declaration(member))
                .distinct()
                .forEach(lines::add);
        Arrays.stream(type.getDeclaredClasses())
                .sorted(Comparator.comparing(Class::getName))
                .forEach(nested -> add(nested, lines));
    }

    /** With those that it inherits from a type that users cannot see. */
    private static Stream<Member> members(Class<?> type) {
        Stream<Member> inherited = Arrays.stream(type.getMethods())
                .filter(method -> !isVisible(method.getDeclaringClass().getModifiers()))
                .map(Member.class::cast);
        return Stream.concat(
                Stream.<Member[]>of(type.getDeclaredConstructors(), type.getDeclaredFields(), type.getDeclaredMethods())
                        .flatMap(Arrays::stream),
                inherited);
    }

    private static String heading(Class<?> type) {
        String kind;
        if (type.isInterface()) {
            kind = type.isAnnotation() ? "@interface" : "interface";
        } else if (type.isEnum() || type.isRecord()) {
            kind = type.isEnum() ? "enum" : "record";
        } else {
            kind = modifiers(type.getModifiers()) + "class";
        }
        Type parent = type.getGenericSuperclass();
        boolean hasParent = parent != null && parent != Object.class && !type.isEnum() && !type.isRecord();
        return (type.isSealed() && !type.isEnum() ? "sealed " : "")
                + kind + " " + type.getCanonicalName()
                + variables(type.getTypeParameters()).strip()
                + (hasParent ? " extends " + name(parent) : "")
                + names(type.isInterface() ? " extends " : " implements ", type.getGenericInterfaces());
    }

    private static String declaration(Member member) {
        if (member instanceof Field field) {
            return modifiers(field.getModifiers()) + name(field.getGenericType()) + " " + field.getName();
        }
        Executable executable = (Executable) member;
        int modifiers = member.getModifiers() & (member.getDeclaringClass().isInterface() ? ~Modifier.ABSTRACT : ~0);
        String parameters = names("", executable.getGenericParameterTypes());
        return (member instanceof Method method && method.isDefault() ? "default " : modifiers(modifiers))
                + variables(executable.getTypeParameters())
                + (member instanceof Method method
                        ? name(method.getGenericReturnType()) + " " + method.getName()
                        : member.getDeclaringClass().getSimpleName())
                + "(" + (executable.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + names(" throws ", executable.getGenericExceptionTypes());
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Arrays.stream(variables)
                        .map(variable -> variable.getName()
                                + (variable.getBounds()[0] == Object.class
                                        ? ""
                                        : names(" extends ", variable.getBounds())))
                        .collect(joining(", ", "<", "> "));
    }

    private static String names(String prefix, Type[] types) {
        return types.length == 0
                ? ""
                : Arrays.stream(types).map(ApiListing::name).collect(joining(", ", prefix, ""));
    }

    private static String name(Type type) {
        return type.getTypeName().replaceAll("\\b[a-z][a-z0-9]*\\.", "").replace('$', '.');
    }

    private static String modifiers(int all) {
        return (all & SHOWN) == 0 ? "" : Modifier.toString(all & SHOWN) + " ";
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
