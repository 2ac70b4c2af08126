package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Uses the members that {@link Members} lists, as reflection would. One that comes from an outline is reached through a
 * method handle, which is linked without a look at the class's other members.
 */
public final class Access {
    private static final ClassValue<Map<Member, MethodHandle>> HANDLES = new ClassValue<>() {
        @Override
        protected Map<Member, MethodHandle> computeValue(Class<?> outline) {
            return new ConcurrentHashMap<>();
        }
    };

    private Access() {}

    /** As {@link AccessibleObject#trySetAccessible}. */
    public static <M extends AccessibleObject & Member> boolean open(M member) {
        if (isReal(member)) {
            return member.trySetAccessible();
        }
        Class<?> owner = Members.owner(member);
        return isOpen(owner) || (Modifier.isPublic(member.getModifiers()) && canUse(owner));
    }

    /** Whether the public members that a class declares can be used from here. */
    static boolean canUse(Class<?> type) {
        return isOpen(type)
                || (Modifier.isPublic(type.getModifiers())
                        && type.getModule().isExported(type.getPackageName(), Access.class.getModule()));
    }

    public static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments)
            throws ReflectiveOperationException {
        if (isReal(method)) {
            return method.invoke(target, arguments);
        }
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(arguments));
        if (!isStatic(method)) {
            all.add(0, target);
        }
        return call(handle(method), all.toArray());
    }

    public static Object construct(Constructor<?> constructor, @Nullable Object... arguments)
            throws ReflectiveOperationException {
        return isReal(constructor) ? constructor.newInstance(arguments) : call(handle(constructor), arguments);
    }

    public static @Nullable Object get(Field field, Object target) throws ReflectiveOperationException {
        if (isReal(field)) {
            return field.get(target);
        }
        return isStatic(field) ? call(handle(field)) : call(handle(field), target);
    }

    public static void set(Field field, Object target, @Nullable Object value) throws ReflectiveOperationException {
        if (isReal(field)) {
            field.set(target, value);
            return;
        }
        refuseIf(whyUnsettable(field), field);
        Class<?> owner = Members.owner(field);
        if (isStatic(field)) {
            call(lookup(field).findStaticSetter(owner, field.getName(), field.getType()), new Object[] {value});
        } else {
            call(lookup(field).findSetter(owner, field.getName(), field.getType()), target, value);
        }
    }

    /** Says why {@link #set} would fail on a field that is open, if it would. */
    public static @Nullable String whyUnsettable(Field field) {
        if (isReal(field)) {
            return null;
        }
        // Only reflection can set a final field.
        for (Field other : Modifier.isFinal(field.getModifiers())
                ? field.getDeclaringClass().getDeclaredFields()
                : new Field[] {field}) {
            String why = Members.whyUnusable(other);
            if (why != null) {
                return other.equals(field) ? why : "it is final, and as for the field " + other.getName() + ", " + why;
            }
        }
        return null;
    }

    /** Refuses a member whose erased types name a missing class. */
    public static void requireUsable(Member member) {
        if (!isReal(member)) {
            refuseIf(Members.whyUnusable(member), member);
        }
    }

    private static void refuseIf(@Nullable String why, Member member) {
        if (why != null) {
            String name = member instanceof Constructor ? "'s constructor" : "." + member.getName();
            throw new RefusedException(Members.owner(member).getName() + name + " cannot be used: " + why);
        }
    }

    static boolean isReal(Member member) {
        return !(member.getDeclaringClass().getClassLoader() instanceof OutlineLoader);
    }

    private static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    private static boolean isOpen(Class<?> type) {
        return type.getModule().isOpen(type.getPackageName(), Access.class.getModule());
    }

    private static MethodHandles.Lookup lookup(Member member) throws IllegalAccessException {
        Class<?> owner = Members.owner(member);
        Access.class.getModule().addReads(owner.getModule());
        return isOpen(owner) ? MethodHandles.privateLookupIn(owner, MethodHandles.lookup()) : MethodHandles.lookup();
    }

    private static MethodHandle handle(Member member) throws ReflectiveOperationException {
        Map<Member, MethodHandle> handles = HANDLES.get(member.getDeclaringClass());
        MethodHandle handle = handles.get(member);
        if (handle == null) {
            requireUsable(member);
            handle = link(member).asFixedArity();
            handles.put(member, handle);
        }
        return handle;
    }

    private static MethodHandle link(Member member) throws ReflectiveOperationException {
        Class<?> owner = Members.owner(member);
        if (member instanceof Method method) {
            MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            return isStatic(method)
                    ? lookup(member).findStatic(owner, method.getName(), type)
                    : lookup(member).findVirtual(owner, method.getName(), type);
        }
        if (member instanceof Field field) {
            return isStatic(field)
                    ? lookup(member).findStaticGetter(owner, field.getName(), field.getType())
                    : lookup(member).findGetter(owner, field.getName(), field.getType());
        }
        Class<?>[] parameters = ((Constructor<?>) member).getParameterTypes();
        return lookup(member).findConstructor(owner, MethodType.methodType(void.class, parameters));
    }

    /** Wraps whatever it throws, as reflection does. */
    public static Object call(MethodHandle handle, @Nullable Object... arguments) throws InvocationTargetException {
        try {
            return handle.invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }
}
