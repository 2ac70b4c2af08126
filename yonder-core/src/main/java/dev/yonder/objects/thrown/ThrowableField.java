package dev.yonder.objects.thrown;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One piece of an exception's state: a field that we may reach, or a getter that stands for one we may not. */
sealed interface ThrowableField {
    /** Returns its name on the wire, which is the same in every subclass. */
    String key();

    Type declared();

    /** Returns the class that declares it. */
    Class<?> owner();

    /** Returns the type under which a public member shows it; null if none does. */
    default @Nullable Type shown() {
        return declared();
    }

    @Nullable
    Object get(Throwable owner) throws ReflectiveOperationException;

    /** Stores {@code value} if there is a way to; {@link #holds} tells whether it is there. */
    void offer(Throwable owner, @Nullable Object value) throws ReflectiveOperationException;

    boolean holds(Throwable owner, @Nullable Object value) throws ReflectiveOperationException;

    record OfField(String key, Field field, @Nullable Type shown) implements ThrowableField {
        OfField(String key, Field field) {
            this(key, field, Modifier.isPublic(field.getModifiers()) ? Members.typeOf(field) : resultOfGetter(field));
        }

        private static @Nullable Type resultOfGetter(Field field) {
            String name = field.getName().replace("_", "");
            for (Method method : Members.methods(Members.owner(field))) {
                if (method.getParameterCount() == 0
                        && !method.isBridge()
                        && method.getReturnType().isAssignableFrom(field.getType())
                        && (method.getName().equals(name) || method.getName().equalsIgnoreCase("get" + name))) {
                    return method.getGenericReturnType();
                }
            }
            return null;
        }

        @Override
        public Class<?> owner() {
            return Members.owner(field);
        }

        @Override
        public Type declared() {
            return Members.typeOf(field);
        }

        @Override
        public @Nullable Object get(Throwable owner) throws ReflectiveOperationException {
            return Access.get(field, owner);
        }

        @Override
        public void offer(Throwable owner, @Nullable Object value) throws ReflectiveOperationException {
            Access.set(field, owner, value);
        }

        @Override
        public boolean holds(Throwable owner, @Nullable Object value) {
            return true;
        }
    }

    record OfGetter(String key, Method getter, @Nullable Method setter) implements ThrowableField {
        @Override
        public Class<?> owner() {
            return Members.owner(getter);
        }

        @Override
        public Type declared() {
            return getter.getGenericReturnType();
        }

        @Override
        public @Nullable Object get(Throwable owner) throws ReflectiveOperationException {
            return Access.invoke(getter, owner);
        }

        @Override
        public void offer(Throwable owner, @Nullable Object value) throws ReflectiveOperationException {
            if (setter != null && !holds(owner, value)) {
                Access.invoke(setter, owner, value);
            }
        }

        @Override
        public boolean holds(Throwable owner, @Nullable Object value) throws ReflectiveOperationException {
            return Objects.deepEquals(get(owner), value);
        }
    }
}
