package dev.yonder.objects.types;

import dev.yonder.api.ByValue;
import dev.yonder.api.RefusedException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lists the members of a user's class. Reflection fails for all of them if one names a missing class, as an optional
 * dependency often is. They then come from the class's {@link Outline}, so ask {@link #owner} for a member's class, and
 * use it through {@link Access}.
 */
public final class Members {
    private static final ClassValue<Optional<Class<?>>> OUTLINES = new ClassValue<>() {
        @Override
        protected Optional<Class<?>> computeValue(Class<?> type) {
            return Optional.ofNullable(Outline.of(type));
        }
    };

    private Members() {}

    /** The public methods that the class itself declares. */
    public static List<Method> publicMethods(Class<?> type) {
        try {
            return readable(publicOf(type, Arrays.asList(type.getMethods())));
        } catch (LinkageError | TypeNotPresentException e) {
            return publicOf(type, declaredMethods(type));
        }
    }

    /** The public methods, with the inherited ones. It may also list some that are overridden, after the override. */
    public static List<Method> methods(Class<?> type) {
        try {
            return readable(Arrays.asList(type.getMethods()));
        } catch (LinkageError | TypeNotPresentException e) {
            List<Method> methods = new ArrayList<>();
            for (Class<?> declarer : Classes.supertypes(type)) {
                // A proxy's class has no class file, and no method that its supertypes lack.
                if (!declarer.isSynthetic() || declarer.isHidden()) {
                    methods.addAll(publicMethods(declarer));
                }
                if (declarer.getSuperclass() == Object.class) {
                    methods.addAll(publicMethods(Object.class));
                }
            }
            return methods;
        }
    }

    /** As {@link Class#getMethod}. */
    public static Method method(Class<?> type, String name, Class<?>... parameters) throws NoSuchMethodException {
        try {
            return type.getMethod(name, parameters);
        } catch (LinkageError e) {
            for (Method method : methods(type)) {
                if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) {
                    return method;
                }
            }
            throw new NoSuchMethodException(type.getName() + "." + name);
        }
    }

    public static List<Method> declaredMethods(Class<?> type) {
        try {
            return readable(Arrays.asList(type.getDeclaredMethods()));
        } catch (LinkageError | TypeNotPresentException e) {
            return List.of(outline(type, e).getDeclaredMethods());
        }
    }

    public static List<Constructor<?>> declaredConstructors(Class<?> type) {
        try {
            List<Constructor<?>> constructors = List.of(type.getDeclaredConstructors());
            for (Constructor<?> constructor : constructors) {
                resolve(constructor.getGenericParameterTypes());
            }
            return constructors;
        } catch (LinkageError | TypeNotPresentException e) {
            return List.of(outline(type, e).getDeclaredConstructors());
        }
    }

    /** The public fields, with the inherited ones. */
    public static List<Field> fields(Class<?> type) {
        try {
            return List.of(type.getFields());
        } catch (LinkageError e) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> declarer : Classes.supertypes(type)) {
                fields.addAll(publicOf(declarer, declaredFields(declarer)));
            }
            return fields;
        }
    }

    public static List<Field> declaredFields(Class<?> type) {
        try {
            return List.of(type.getDeclaredFields());
        } catch (LinkageError e) {
            return List.of(outline(type, e).getDeclaredFields());
        }
    }

    /** The member classes that are not private, with the inherited ones last. */
    public static List<Class<?>> nestedClasses(Class<?> type) {
        List<Class<?>> nested = new ArrayList<>();
        for (Class<?> declarer : Classes.supertypes(type)) {
            try {
                nested.addAll(List.of(declarer.getDeclaredClasses()));
            } catch (LinkageError needsMissingClass) {
                // Those that can be loaded are still found by name.
            }
        }
        nested.removeIf(member -> Modifier.isPrivate(member.getModifiers())
                || !(Modifier.isPublic(member.getModifiers()) || Access.canUse(member)));
        return nested;
    }

    /** As {@link Field#getGenericType}. */
    public static Type typeOf(Field field) {
        try {
            resolve(field.getGenericType());
            return field.getGenericType();
        } catch (LinkageError | TypeNotPresentException e) {
            try {
                return outline(owner(field), e)
                        .getDeclaredField(field.getName())
                        .getGenericType();
            } catch (NoSuchFieldException addedByAnAgent) {
                return field.getType();
            }
        }
    }

    /** The class that declares a member. */
    public static Class<?> owner(Member member) {
        return original(member.getDeclaringClass());
    }

    public static boolean isByValue(Class<?> type) {
        try {
            return type.isAnnotationPresent(ByValue.class);
        } catch (LinkageError e) {
            return outline(type, e).isAnnotationPresent(ByValue.class);
        }
    }

    /** Whether this is an empty class that stands for a missing one. */
    public static boolean isMissing(Class<?> type) {
        return type.getClassLoader() instanceof OutlineLoader;
    }

    /** Says why a member cannot be used, if its erased types name a missing class. */
    public static @Nullable String whyUnusable(Member member) {
        List<Class<?>> types = new ArrayList<>();
        if (member instanceof Executable executable) {
            types.addAll(List.of(executable.getParameterTypes()));
        }
        if (member instanceof Method method) {
            types.add(method.getReturnType());
        } else if (member instanceof Field field) {
            types.add(field.getType());
        }
        for (Class<?> type : types) {
            if (isMissing(type)) {
                return "it names the class " + type.getTypeName()
                        + ", which cannot be loaded; add that to the class path";
            }
        }
        return null;
    }

    /** The superclass and interfaces, with their type arguments. */
    public static List<Type> genericSupertypes(Class<?> type) {
        try {
            List<Type> supertypes = supertypesAsWritten(type);
            resolve(supertypes.toArray(new Type[0]));
            return supertypes;
        } catch (LinkageError | TypeNotPresentException e) {
            return supertypesAsWritten(outline(type, e));
        }
    }

    /** The first bound of a type variable. */
    public static Type bound(TypeVariable<?> variable) {
        try {
            return variable.getBounds()[0];
        } catch (LinkageError | TypeNotPresentException e) {
            if (variable.getGenericDeclaration() instanceof Class<?> type) {
                return counterpart(variable, outline(type, e)).getBounds()[0];
            }
            throw e;
        }
    }

    /** The class's own variable, for one that a member of its outline names. */
    static TypeVariable<?> original(TypeVariable<?> variable) {
        return variable.getGenericDeclaration() instanceof Class<?> type && original(type) != type
                ? counterpart(variable, original(type))
                : variable;
    }

    private static Class<?> original(Class<?> type) {
        return type.getClassLoader() instanceof OutlineLoader loader ? loader.original : type;
    }

    private static TypeVariable<?> counterpart(TypeVariable<?> variable, Class<?> other) {
        int index =
                List.of(variable.getGenericDeclaration().getTypeParameters()).indexOf(variable);
        return other.getTypeParameters()[index];
    }

    private static List<Type> supertypesAsWritten(Class<?> type) {
        List<Type> supertypes = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getGenericSuperclass() != null) {
            supertypes.add(0, type.getGenericSuperclass());
        }
        return supertypes;
    }

    private static <M extends Member> List<M> publicOf(Class<?> declarer, List<M> members) {
        List<M> kept = new ArrayList<>();
        for (M member : members) {
            if (Modifier.isPublic(member.getModifiers()) && owner(member) == declarer) {
                kept.add(member);
            }
        }
        return kept;
    }

    /** Reflection reads generic types and annotations late. This makes it fail now, if it is going to. */
    private static List<Method> readable(List<Method> methods) {
        for (Method method : methods) {
            if (Modifier.isPublic(method.getModifiers()) && !Classes.isJdk(method.getDeclaringClass())) {
                resolve(method.getGenericReturnType());
                resolve(method.getGenericParameterTypes());
                resolve(method.getGenericExceptionTypes());
                var unused = method.getDeclaredAnnotations().length + method.getParameterAnnotations().length;
            }
        }
        return methods;
    }

    private static void resolve(Type... types) {
        for (Type type : types) {
            JavaType.of(type);
        }
    }

    private static Class<?> outline(Class<?> type, Throwable problem) {
        return OUTLINES.get(type)
                .orElseThrow(() -> new RefusedException(type.getName() + " names a class that cannot be loaded ("
                        + problem + "), and has no class file from which to read its other members; add the missing"
                        + " class to the class path"));
    }
}
