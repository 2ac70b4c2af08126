package dev.yonder.objects.kotlin;

import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Undoes the short cuts that the compiler takes with a suspend function's result, which its callers know of. */
public final class SuspendResults {
    private SuspendResults() {}

    /** The value that a function has passed to its continuation, as its declared type. */
    public static @Nullable Object resumed(Operation function, @Nullable Object value) {
        // A function of Unit that ends in a call hands on whatever that call gives.
        Object unit = Coroutines.of(function).unit;
        return value != null && function.result().outcome().raw() == unit.getClass() ? unit : value;
    }

    /** The value that a function has returned without suspending. That of a value class may be the bare content. */
    public static @Nullable Object returned(Operation function, @Nullable Object value)
            throws ReflectiveOperationException {
        JavaType declared = function.result().outcome();
        // The compiler adds a hash to the name of a function whose signature has a value class.
        Method box = function.name().contains("-") ? boxOf(declared.raw()) : null;
        if (box == null) {
            return resumed(function, value);
        }
        boolean isBare = value == null
                ? !KotlinMetadata.returnsNullable(function.method())
                : !declared.raw().isInstance(value) || holdsItsOwnClass(declared);
        return isBare ? box.invoke(null, value) : value;
    }

    private static boolean holdsItsOwnClass(JavaType type) {
        return type.raw().getTypeParameters().length == 1
                && type.argumentOf(type.raw(), 0).raw() == type.raw();
    }

    private static @Nullable Method boxOf(Class<?> type) {
        for (Method method : type.getMethods()) {
            if (method.getName().equals("box-impl") && method.trySetAccessible()) {
                return method;
            }
        }
        return null;
    }
}
