package dev.yonder.objects.kotlin;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's classes, as one class loader has them. Yonder cannot link to them, since its own loader is often above that
 * one: as an agent, on the command line, or under Python.
 */
record Library(@Nullable ClassLoader loader) {
    boolean has(String name) {
        return Classes.load(name, loader) != null;
    }

    Class<?> type(String name) {
        Class<?> type = Classes.load(name, loader);
        if (type == null) {
            throw tooOld(name);
        }
        return type;
    }

    /** A public method. A {@code Method} would not do: Kotlin's facades inherit theirs from classes that are not public. */
    MethodHandle method(String owner, String name, Class<?>... parameters) {
        try {
            Class<?> type = type(owner);
            Method method = type.getMethod(name, parameters);
            MethodType signature = MethodType.methodType(method.getReturnType(), parameters);
            return Modifier.isStatic(method.getModifiers())
                    ? MethodHandles.publicLookup().findStatic(type, name, signature)
                    : MethodHandles.publicLookup().findVirtual(type, name, signature);
        } catch (ReflectiveOperationException e) {
            throw tooOld(owner + "." + name);
        }
    }

    Object constant(String owner, String name) {
        try {
            return type(owner).getField(name).get(null);
        } catch (ReflectiveOperationException e) {
            throw tooOld(owner + "." + name);
        }
    }

    /** An instance of an interface. {@code body} takes the name and the arguments of a method that is called. */
    static Object implement(Class<?> type, BiFunction<String, @Nullable Object[], Object> body) {
        return Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> switch (method.getName()) {
                    case "equals" -> isSameInstance(proxy, arguments[0]);
                    case "hashCode" -> System.identityHashCode(proxy);
                    case "toString" -> "Yonder's " + type.getSimpleName();
                    default -> body.apply(method.getName(), arguments);
                });
    }

    /** Calls a method whose result is never null. */
    static Object get(MethodHandle method, @Nullable Object... arguments) {
        return Objects.requireNonNull(call(method, arguments));
    }

    /** Calls a method that throws no checked exception. An instance method's first argument is its receiver. */
    @CanIgnoreReturnValue
    static @Nullable Object call(MethodHandle method, @Nullable Object... arguments) {
        try {
            return method.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    private static boolean isSameInstance(@Nullable Object a, @Nullable Object b) {
        return a == b;
    }

    private static RefusedException tooOld(String missing) {
        return new RefusedException(
                "suspend functions need " + missing + "; use Kotlin 1.9 and kotlinx.coroutines 1.7, or newer ones");
    }
}
