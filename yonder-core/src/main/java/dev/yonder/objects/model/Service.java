package dev.yonder.objects.model;

import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.Generated;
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
 * @param origin the class of the object, or of its factory
 */
public record Service(@Nullable Type type, Supplier<?> source, boolean perClient, Class<?> origin) {
    public Service(@Nullable Type type, Supplier<?> source, boolean perClient) {
        this(type, source, perClient, source.getClass());
    }

    public static Service of(@Nullable Type type, Object object) {
        Object root = shownAs(type, object);
        Service service = new Service(type, () -> root, false, object.getClass());
        service.typeOf(root);
        return service;
    }

    public static Service ofEach(@Nullable Type type, Supplier<?> factory) {
        return new Service(type, () -> shownAs(type, factory.get()), true, factory.getClass());
    }

    private static Object shownAs(@Nullable Type type, @Nullable Object object) {
        Objects.requireNonNull(object, "the service is null");
        return type == null ? Generated.withoutMachinery(object) : object;
    }

    /** The serving thread's context class loader if that sees the service's class, and otherwise that class's own. */
    public @Nullable ClassLoader loaderBeside(@Nullable ClassLoader ofThread) {
        Class<?> named = origin.getNestHost();
        try {
            return Class.forName(named.getName(), false, ofThread) == named ? ofThread : named.getClassLoader();
        } catch (ClassNotFoundException | LinkageError unseen) {
            return named.getClassLoader();
        }
    }

    /** The type that {@code root} is served as. */
    public JavaType typeOf(Object root) {
        Class<?> actual = Objects.requireNonNull(root, "the service is null").getClass();
        JavaType declared = JavaType.of(type != null ? type : Generated.sourceOf(actual));
        if (Gate.isForbidden(actual)) {
            throw new IllegalArgumentException("A " + actual.getName() + " would give clients control of this JVM");
        }
        if (!declared.raw().isInstance(root)) {
            throw new IllegalArgumentException(actual.getName() + " is not a " + declared);
        }
        return declared;
    }
}
