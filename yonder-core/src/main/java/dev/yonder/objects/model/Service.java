package dev.yonder.objects.model;

import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint serves.
 *
 * @param type what clients may use; null for the object's own class
 * @param perClient whether each connection has an object of its own, which ends with it
 */
public record Service(@Nullable Type type, Supplier<?> source, boolean perClient) {
    public static Service of(@Nullable Type type, Object object) {
        Service service = new Service(type, () -> object, false);
        service.typeOf(object);
        return service;
    }

    /** The type that {@code root} is served as. */
    public JavaType typeOf(Object root) {
        Class<?> actual = Objects.requireNonNull(root, "the service is null").getClass();
        JavaType declared = JavaType.of(type != null ? type : actual);
        if (Gate.isForbidden(actual)) {
            throw new IllegalArgumentException("A " + actual.getName() + " would give clients control of this JVM");
        }
        if (!declared.raw().isInstance(root)) {
            throw new IllegalArgumentException(actual.getName() + " is not a " + declared);
        }
        return declared;
    }
}
